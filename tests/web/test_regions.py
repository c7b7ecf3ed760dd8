"""What a page is sent as play goes on."""

from datetime import UTC, datetime
from random import Random

import pytest

from talemoot.engine.game import Place, panel
from talemoot.refusal import Refusal
from talemoot.server.backend import open_backend
from talemoot.testing import Playtest
from talemoot.web import staging
from talemoot.web.memo import Memo
from talemoot.web.patches import patch
from talemoot.web.shown import Shown, draw_regions
from talemoot.web.staging import Stage, Stages
from tests.hosting import Clock, Page, comes_about, say, seat
from tests.properties.groups import darts_with
from tests.web.patching import patched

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


def test_a_panel_that_reads_the_day_is_made_again_only_when_the_groups_day_turns(monkeypatch):
    made = []
    game = darts_with(monkeypatch, panel(Place.NOW)(lambda view: made.append(view.today.day) or []))
    table = Playtest(game, "Ana", zone="Asia/Kolkata")
    stage, shown = Stage(game, table.state), Shown(game, "s1")
    for hour, minute in ((17, 0), (17, 1), (18, 29), (18, 30), (23, 59)):
        shown.update(stage.set(table.state, frozenset(), datetime(2030, 1, 7, hour, minute, tzinfo=UTC)))
        stage.forget()
    assert made == [7, 8]


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_what_is_kept_for_pages_is_bounded_and_let_go_in_time(tmp_path, anyio_backend, monkeypatch):
    stages, held = Stages(), []
    monkeypatch.setattr(staging, "KEPT_SECONDS", 0)
    async with open_backend(str(tmp_path / "a.db")) as backend:
        players = [(await seat(backend, "Ana"))[0] for _ in range(4)]
        for each in players:
            stages.of(each.guest.room, backend.clock())
        for each in players[1:]:
            await say(backend, each, "/r d6")
        for each in players:
            held.append(stage := stages.of(each.guest.room, backend.clock()))
            Shown(stage.game, "s1").update(stage)
            monkeypatch.setattr(staging, "MOST_KEPT_BYTES", stage.memory.size * 2.5)
            stages.done(stage)
        # The first has not been played, and the second is the longest unused.
        assert [bool(each.memory.latest) for each in held] == [False, False, True, True]
        await comes_about(lambda: not any(each.memory.latest for each in held))


def test_a_patch_turns_any_pieces_into_any_others():
    chance, kinds = Random(0), [f"<p>{number}</p>" for number in range(8)]
    for _ in range(3000):
        old = chance.choices(kinds, k=chance.randrange(8))
        new = [each if chance.random() < 0.7 else chance.choice(kinds) for each in old if chance.random() < 0.9]
        new[chance.randint(0, len(new)) : 0] = chance.choices(kinds, k=chance.randrange(2))
        assert patched(old, patch(list(map(hash, old)), list(map(hash, new)), tuple(new))) == new
    assert patch([1, 2, 3, 4], [3, 4, 5, 1], ("ccc", "ddd", "eee", "aaa")) == [(2, 2), "eee", (0, 1)]
