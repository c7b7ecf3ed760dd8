"""A page that is built from updates is the page that would be loaded afresh, and its updates owe nothing to a secret."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from html import unescape
from random import Random
from types import SimpleNamespace

import pytest

from talemoot.cards.parts import card
from talemoot.engine.game import Place, panel
from talemoot.engine.retracting import fresh_action
from talemoot.engine.state import State
from talemoot.engine.view import View
from talemoot.group.rolls import MyRolls
from talemoot.mechanics.own.starters import starters
from talemoot.refusal import Refusal
from talemoot.testing import Playtest, play_at_random
from talemoot.web.regions import regions_of
from talemoot.web.shown import Shown, Sight
from talemoot.web.staging import Stage, TurnOver
from tests.darts import refused
from tests.properties.groups import GAMES, GROUPS, SEEDS, darts_with
from tests.web.patching import patched, unpacked

PANES = ("me", "party", "world", "rules", "group")
SECRETS = ("/secret d6", "/dice 3 3", "/whisper Ana psst", "/introduce Veil hidden=yes", "/undo")


def without_secrets(view):
    """The state of a group in which nothing has happened that the seats at this device may not know of."""
    views, state = [view.as_seat(seat) for seat in view.at_hand or [view.me.id]], view.whole_state()
    records = {
        kind: {id: record for id, record in held.items() if any(each.get(kind, id) for each in views)}
        for kind, held in state.records.items()
    }

    def is_known(trace):
        """Hiding what they could see is no secret from them."""
        seen = [change.record.audience() for change in trace.before if change.record]
        return any(trace in each.recent or any(map(each.may_see, seen)) for each in views)

    recent = tuple(filter(is_known, state.recent))
    kept = {kind: held if held == records[kind] else records[kind] for kind, held in state.records.items()}
    return replace(state, records=kept, recent=recent)


class Page:
    """Beside it is the same seat's page in a group with no secrets from it."""

    def __init__(self, game, seat):
        self.seat, self.sight, self.regions = seat, Sight(), {}
        self.shown, self.twin, self.twins_stage = Shown(game, seat), Shown(game, seat), Stage(game, State())

    def look_around(self, chance):
        folds = re.findall(r'<details[^>]* data-key="([^"]*)"', "".join(map("".join, self.regions.values())))
        opened = frozenset(unescape(key) for key in folds if chance.random() < 0.5)
        closed = frozenset(chance.sample(PANES, chance.randrange(len(PANES))))
        self.sight = Sight(closed=closed, opened=None if chance.random() < 0.2 else opened)
        self.shown.look_at(self.sight)
        self.twin.look_at(self.sight)

    def check(self, stage):
        view = View(stage.game, stage.state, self.seat, stage.now, stage.here)
        patches, opened = self.shown.patches(stage), self.sight.opened
        self.regions |= {id: patched(self.regions.get(id, []), patch) for id, patch in patches.items()}
        for region in regions_of(view.game):
            if region.place not in self.sight.closed:
                afresh = unpacked("".join(region.draw(region.look(view), opened)))
                assert "".join(self.regions[region.id]) == afresh, f"{region.id} is out of date"
        twins = self.twin.patches(self.twins_stage.set(without_secrets(view), stage.here, stage.now))
        assert patches == twins, f"{self.seat} is told of a secret"


def check_updates(table, moves, seed):
    chance, stage = Random(seed), Stage(table.game, State())
    pages = [Page(table.game, seat.id) for seat in table.scene.players]
    here = frozenset(page.seat for page in pages)

    def end_turn():
        if chance.random() < 0.4:
            raise TurnOver

    def after_each(entries):
        nonlocal here
        if chance.random() < 0.1:
            here = frozenset(page.seat for page in pages if chance.random() < 0.7)
        if chance.random() < 0.1:
            table.now += timedelta(minutes=chance.choice([1, 600]))
        stage.set(table.state, here, table.now)
        # A page may be slow, and hear of several changes at once.
        for page in chance.sample(pages, len(pages) - (chance.random() < 0.2)):
            if chance.random() < 0.15:
                page.look_around(chance)
            stage.turn = SimpleNamespace(check=end_turn) if chance.random() < 0.2 else None
            with suppress(TurnOver):
                page.check(stage)
            stage.turn = None

    for part in range(moves // 5):
        play_at_random(table, 5, seed * 1000 + part, after_each)
        try:
            after_each(table.play(f"{chance.choice(table.scene.players).name}: {chance.choice(SECRETS)}"))
        except Refusal:
            continue


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("group", ["live", "one device"])
@pytest.mark.parametrize("game", GAMES)
def test_updates_build_the_page_and_tell_no_secret(game, group, seed):
    check_updates(GROUPS[group](game, seed), 60, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_so_they_do_in_a_first_scene_that_friends_have_joined(game, seed):
    check_updates(Playtest(game, "Ana, Ben, Cy", seed=seed, demo=True), 60, seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("starter", starters())
def test_so_they_do_in_a_game_of_the_groups_own(starter, seed):
    check_updates(Playtest("own", seed=seed, rules=starters()[starter].rules), 40, seed)


def test_undo_stays_on_the_page_when_only_a_secret_bars_it():
    table = Playtest("orpg")
    table.play("Ben: /character Jory: Strong 2", "Cy: /character Sefa: Quick 2", "Ana: /npc Veil: Sly 2 hidden=yes")
    table.play("Ana: /fight Jory, Sefa, Veil", dice=[1, 1, -1, -1] * 9)
    table.play("Ben: /next", "Cy: /next")
    action = fresh_action(table.view("Cy"))
    table.play("Ana: /leave-fight Veil")
    assert action
    assert fresh_action(table.view("Cy")) == action
    with refused("stale"):
        table.play("Cy: /undo")


def test_a_panel_that_reads_round_the_view_is_found(monkeypatch):
    def cards(view):
        return [card("spy", "", f"{len(view.whole_state().records.get(MyRolls, ()))} have rolled")]

    table = Playtest(darts_with(monkeypatch, panel(Place.NOW)(cards)))
    table.play("Ana: /save luck = d6")
    with pytest.raises(AssertionError, match="told of a secret"):
        check_updates(table, 10, 0)


def test_a_panel_that_rests_on_something_else_is_found(monkeypatch):
    table = Playtest(darts_with(monkeypatch, panel(Place.NOW)(lambda view: [card("n", "", str(len(table.actions)))])))
    with pytest.raises(AssertionError, match="out of date"):
        check_updates(table, 10, 0)
