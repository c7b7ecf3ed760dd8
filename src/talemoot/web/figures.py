"""Where the pieces of small figures go: a clock's segments, and outcomes that share a band or a scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import cos, pi, sin

from talemoot.caching import kept
from talemoot.cards.parts import Chart, Offer, Row

# The steps of the scale of colours in tokens.css, from the least likely or the worst to the most or the best.
STEPS = 8
MOST_IN_A_BAND = 6
FEWEST_IN_A_SCALE = 6


def segments(count: int) -> list[str]:
    """The paths of a clock's segments, about the origin."""
    if count == 1:
        return ["M0-10A10 10 0 1 1 0 10A10 10 0 1 1 0-10"]
    rim = [f"{10 * sin(2 * pi * n / count):.1f} {-10 * cos(2 * pi * n / count):.1f}" for n in range(count + 1)]
    return [f"M0 0L{rim[n]}A10 10 0 0 1 {rim[n + 1]}Z" for n in range(count)]


@dataclass(frozen=True)
class Stretch:
    outcome: str
    chance: Fraction
    start: float
    step: int


def _spread(count: int, first: int, last: int) -> Sequence[int]:
    return [round(first + (last - first) * n / max(count - 1, 1)) for n in range(count)]


def band(chart: Chart) -> list[Stretch]:
    """For a few outcomes that have names, and otherwise empty. With none marked, the first is taken to be the best."""
    chances = chart.series[0].chances if len(chart.series) == 1 else ()
    names = [outcome for outcome, _ in chances]
    if len(names) > MOST_IN_A_BAND or not all(re.search(r"^[^\W\d]", name) for name in names):
        return []
    steps = dict(zip(names, _spread(len(names), STEPS - 1, 0), strict=True))
    if chart.marked:
        good, bad = [name for name in names if name in chart.marked], [n for n in names if n not in chart.marked]
        steps = dict(zip([*good, *bad], [*_spread(len(good), 7, 5), *_spread(len(bad), 1, 3)], strict=True))
    starts = accumulate((float(chance) for _, chance in chances), initial=0.0)
    return [Stretch(name, chance, start, steps[name]) for (name, chance), start in zip(chances, starts, strict=False)]


def scale(row: Row) -> Sequence[int]:
    """The step of each button in a grid of rising chances, and otherwise empty."""
    if not row.grid or len(row.parts) < FEWEST_IN_A_SCALE:
        return ()
    return steps(tuple([part.note if isinstance(part, Offer) else "" for part in row.parts]))


@kept(200_000)
def steps(notes: tuple[str, ...]) -> Sequence[int]:
    """The step of each of a run of notes that give rising chances, and otherwise empty."""
    chances = [int(found[1]) for note in notes if (found := re.match(r"(\d+)%", note))]
    rising = len(chances) == len(notes) >= FEWEST_IN_A_SCALE and chances == sorted(set(chances))
    return _spread(len(chances), 0, STEPS - 1) if rising else ()
