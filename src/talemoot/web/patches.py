"""HTML as it travels to a page that has most of it already. `static/patches.js` puts it together again."""

import json
from collections.abc import Sequence
from itertools import compress, count
from operator import ne

from pydantic_core import PydanticSerializationError, to_json

from talemoot.web.markup.packing import Packed, Pieces

# Each step gives some pieces: a new one, or the first and the number of some old ones.
Patch = list[Packed | tuple[int, int]]


def as_json(message: object) -> str:
    try:
        return to_json(message).decode()
    except PydanticSerializationError:
        # Half of a surrogate pair, which only an escape can carry.
        return json.dumps(message, separators=(",", ":"))


def patch(old: Sequence[int], new: Sequence[int], pieces: Pieces) -> Patch:
    """From the pieces that have the hashes `old` to these, which have `new`."""
    most, differing = min(len(old), len(new)), compress(count(), map(ne, old, new))
    head = next(differing, most)
    if len(old) == len(new) and 0 < head < most - 1 and next(differing, None) is None:
        return [(0, head), pieces[head], (head + 1, most - head - 1)]
    tail = min(next(compress(count(), map(ne, reversed(old), reversed(new))), most), most - head)
    steps: Patch = [(0, head)] if head else []
    stop = len(old) - tail
    places = dict(zip(old[head:stop], count(head)))
    first = end = 0
    for at in range(head, len(new) - tail):
        if first < end < stop and old[end] == new[at]:
            end += 1
            continue
        if first < end:
            steps.append((first, end - first))
        if (place := places.get(new[at])) is None or len(pieces[at]) < 3:
            first = end = 0
            steps.append(pieces[at])
        else:
            first, end = place, place + 1
    if first < end:
        steps.append((first, end - first))
    if tail:
        steps.append((stop, tail))
    return steps
