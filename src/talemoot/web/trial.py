"""An uploaded archive is read and drawn in a process of its own, with limits, before any of it reaches this one."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import fields, replace
from functools import partial
from typing import IO

from talemoot.engine.deciding import cards
from talemoot.engine.prompts import Prompt, topic_of
from talemoot.engine.reader import StateReader
from talemoot.engine.records import Record
from talemoot.engine.state import Action, State, changed
from talemoot.engine.untrusted import leaves
from talemoot.engine.values import to_json
from talemoot.engine.view import View
from talemoot.refusal import Refusal
from talemoot.server.takeaway.archive import MEGABYTE, damaged, pictures_of, read_archive
from talemoot.server.takeaway.importing import Arrival, Unpacked, unpack, writes_of
from talemoot.server.workers import Lost, Worker
from talemoot.server.working import Held
from talemoot.server.writes import Write
from talemoot.web.render import cards_html, entry_html

MOST_UNPACKED = 64 * MEGABYTE
MOST_SECONDS = 90
MOST_MEMORY = 2000 * MEGABYTE
# Rules count up to the numbers in their records. Only the id of an action is ever larger than this.
MOST_NUMBER = 10_000_000


def _too_much(what: str) -> Refusal:
    return Refusal(
        "too_large", f"That archive {what}: ask whoever runs this server to import it from the command line."
    )


def _draw(what: str, drawing: Callable[[], str], seconds: float, most: int) -> None:
    """The first drawing of a kind also loads templates and grammars, so a slow one gets a second try."""
    for _ in range(2):
        began = time.process_time()
        try:
            html = drawing()
        except MemoryError:
            break
        except Exception as error:
            raise damaged(f"{what} cannot be shown") from error
        if len(html) <= most and time.process_time() - began <= seconds:
            return
    raise _too_much(f"has {what} that is too much to show")


def _try_numbers(record: Record) -> None:
    """An action's id is kept in a field that is named for it or for when, or that may be empty, as a count never is."""
    optional = [each.name for each in fields(record) if each.default is None]
    for field, value in leaves(to_json(record)):
        if (
            isinstance(value, int | float)
            and abs(value) > MOST_NUMBER
            and not (field.endswith(("action", "_at")) or field in optional)
        ):
            raise _too_much(f"has a number over {MOST_NUMBER:,}")


def _try_action(action: Action) -> None:
    for _, _, record in (*action.changes, *action.restores):
        if record:
            _try_numbers(record)
    for logged in action.entries:
        _draw("an entry", partial(entry_html, logged), 0.05, 200_000)


def _page(view: View) -> str:
    return cards_html(cards(view)) + "".join(topic_of(view, each).wants for each in view.all(Prompt))


def _try_pages(reader: StateReader, state: State) -> None:
    for seat in reader.players:
        _draw("a page", partial(_page, View(reader.game, state, seat.id, reader.now)), 1, 5 * MEGABYTE)


def _try_scene(reader: StateReader) -> None:
    state = reader.whole_state()
    _try_pages(reader, state)
    # Undo could bring back what is not on any page yet. Not every such state can be reached, so only its cost counts.
    for trace in reversed(state.recent):
        state = replace(state, records=changed(state.records, trace.before), recent=())
        try:
            _try_pages(reader, state)
        except Refusal as refusal:
            if refusal.code != "damaged":
                raise


@contextmanager
def _held_back() -> Iterator[None]:
    """The system ends this process if it goes over its time, and gives it no more than its memory."""
    with ExitStack() as lifting:
        if sys.platform != "win32":
            import resource

            limits = {resource.RLIMIT_CPU: MOST_SECONDS, resource.RLIMIT_DATA: MOST_MEMORY, resource.RLIMIT_CORE: 0}
            for what, most in limits.items():
                with suppress(ValueError, OSError):
                    before = resource.getrlimit(what)
                    resource.setrlimit(what, (most, before[1]))
                    lifting.callback(resource.setrlimit, what, before)
        yield


def judge(archive: IO[bytes]) -> Unpacked:
    return unpack(read_archive(archive, MOST_UNPACKED), _try_action, _try_scene)


def _judge_within_limits(archive: IO[bytes]) -> Unpacked:
    with _held_back():
        return judge(archive)


def _arrival(unpacked: Unpacked, seat: str) -> Arrival:
    return Arrival.of(unpacked, unpacked.seat_called(seat))


def _writes(unpacked: Unpacked, archive: IO[bytes]) -> Iterator[Write]:
    return writes_of(unpacked, pictures_of(archive))


async def on_trial(worker: Worker, archive: IO[bytes], seat: str = "") -> tuple[Arrival, Held]:
    """The worker must be a fresh one. It holds the writes that store the archive, to be asked for one by one."""
    # It runs at a low priority, so on a busy server pictures take their time. Its share of the processor stays the same.
    seconds = MOST_SECONDS * (1 + archive.seek(0, os.SEEK_END) // (50 * MEGABYTE))
    copy = await worker.give(archive)
    try:
        async with asyncio.timeout(seconds):
            unpacked = await worker.hold(_judge_within_limits, copy)
    except Exception as error:
        if isinstance(error, Refusal) and not isinstance(error, Lost):
            raise
        raise _too_much("takes too much time or memory to read") from None
    return await worker.run(_arrival, unpacked, seat), await worker.hold(_writes, unpacked, copy)
