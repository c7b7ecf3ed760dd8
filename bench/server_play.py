"""What the benchmark's groups play, and groups that have played it for a while."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from talemoot.engine.deciding import Request, decide
from talemoot.engine.prompts import Prompt
from talemoot.engine.transaction import Context
from talemoot.server.backend import Backend
from talemoot.server.writes import Append, Listing

NAME = "The Sugar Mill"
SEATS = ("Ana", "Ben", "Cy", "Dee", "Eli")
ODDS = ("unlikely", "toss-up", "likely", "probable", "almost sure")
WORDS = "mill levee bell fog lantern ferry guard cellar ledger stranger boat chapel key storm debt".split()  # noqa: SIM905
SETTING_UP = ((0, "/setup"), *((seat, "/surprise") for seat in range(len(SEATS))))
# When doubles have brought someone on.
WAVE_OFF = (0, "/greet wave off")


def line(group: str, turn: int) -> tuple[int, str]:
    """A seat and what it types. Every ten commands are a question, five odds, three lines of talk and a roll."""
    chance, step = Random(f"{group} {turn}"), turn % 10
    words = " the ".join(chance.sample(WORDS, 4))
    if step == 0:
        return 0, f"/ask Is the {words}?"
    if step <= len(SEATS):
        return step % len(SEATS), f"/odds {chance.choice(ODDS)}"
    talk = (f"I never trusted the {words}.", f"/me looks at the {words}", f"/ooc what about the *{words}*", "/r 2d10+1")
    return chance.randrange(len(SEATS)), talk[step - 6]


@dataclass(frozen=True)
class Seated:
    id: str
    tokens: tuple[str, ...]
    # The last entry, which a page that has just been loaded asks to hear on from.
    last: int
    played: int


async def seat_group(backend: Backend, commands: int = 0, entries: int = 0, alone: Iterable[Request] = ()) -> Seated:
    """A group that has given this many commands, and has played on until it has this many entries. With neither, it is new.

    Its first seat gives the commands `alone` before the others join.
    """
    first = await backend.start_group("orical", NAME, SEATS[0])
    invite = await backend.invite(first.guest, first.token)
    for request in alone:
        await backend.give(first.guest, request)
    seats = [first, *[await backend.join(invite, name) for name in SEATS[1:]]]
    room, appends, turn, told = first.guest.room, [], 0, 0

    def give(seat: int, text: str) -> int:
        """The same decision and rows as through the server, without waiting for the disk after each."""
        context = Context(seats[seat].guest.seat, backend.clock(), backend.dice)
        made = decide(room.game, room.state, Request(text), context)
        listing = Listing(room.id, "orical", NAME, made.state.head)
        appends.append(Append(listing, room.state.head, None, context.seat, f"h{len(appends)}", made.actions))
        room.advance(made.state, made.actions)
        return sum(len(action.entries) for action in made.actions)

    for seat, text in SETTING_UP if commands or entries else ():
        give(seat, text)
    while turn < commands or told < entries:
        told += give(*line(room.id, turn))
        turn += 1
        if any(prompt.topic == "orical.arrival" for prompt in room.view("", backend.clock()).all(Prompt)):
            told += give(*WAVE_OFF)
    assert not backend.store.write(appends)
    (last,) = await backend.entries(seats[-1].guest, 1, newest_first=True)
    return Seated(room.id, tuple(each.token for each in seats), last.id, turn)
