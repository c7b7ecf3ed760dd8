"""What a page is sent as play goes on."""

from random import Random

import pytest

from talemoot.refusal import Refusal
from talemoot.server.backend import open_backend
from talemoot.web.memo import Memo
from talemoot.web.shown import Shown, draw_regions
from talemoot.web.staging import Stage
from tests.hosting import Clock, Page, say, seat

LINES = (
    "/ask Is it locked?",
    "/odds likely",
    "/odds 8",
    "/secret d6",
    "/undo",
    "/surprise",
    "/away",
    "/dice 3 3",
    "Hello",
)


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_a_page_that_is_sent_only_changes_is_the_same_as_one_loaded_afresh(tmp_path, anyio_backend):
    chance, clock, given = Random(3), Clock(), 0
    async with open_backend(str(tmp_path / "a.db"), clock=clock) as backend:
        players = await seat(backend, "Ana", "Ben", "Cy")
        room = players[0].guest.room
        stage = Stage(room.game, room.state)
        pages = {each.guest.seat: (Shown(room.game, each.guest.seat), {}) for each in players}
        while given < 40:
            clock.pass_(seconds=chance.choice([1, 90_000]))
            room.hear_of(frozenset(chance.sample(sorted(pages), 2)) if given % 5 == 0 else room.here)
            try:
                await say(backend, chance.choice(players), chance.choice(LINES))
            except Refusal:
                continue
            given += 1
            for id, (shown, regions) in pages.items():
                regions |= shown.update(stage.set(room.state, room.here, clock()))
                assert regions == draw_regions(room, id, clock())


def test_talk_sends_its_entry_and_no_region(server):
    (ana,) = server.group("orical", "Ana")
    with Page(ana) as page:
        page.hear()
        ana.say("Hello")
        message = page.hear()
    assert (len(message["entries"]), message["regions"]) == (1, {})


def test_a_memo_keeps_what_is_used_and_lets_the_rest_go():
    made = []
    memo = Memo(lambda value: made.append(value) or "x" * 10, most_bytes=5000)
    for other in range(20):
        memo.get("often")
        memo.get(other)
    memo.get(0)
    assert (made.count("often"), made.count(0)) == (1, 2)


def test_a_memo_tells_apart_values_of_one_hash_and_takes_those_with_none():
    memo = Memo(str, most_bytes=5000)
    assert hash(-1) == hash(-2)
    assert [memo.get(value) for value in (-1, -2, -1, [3])] == ["-1", "-2", "-1", "[3]"]
