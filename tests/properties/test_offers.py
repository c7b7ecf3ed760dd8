"""Whatever is offered works when it is taken."""

import pytest

from talemoot.cards.parts import card
from talemoot.engine.game import Place, panel
from talemoot.testing import Playtest, check_offers
from tests import darts
from tests.properties.groups import GAMES, GROUPS, SEEDS, darts_with

# Forms that leave it to the player whom to take on, whom a thing will fit, or what it is called.
UNFINISHED = {("challenge", "bad_value"), ("fight", "busy"), ("give", "misfit"), ("buy", "missing")}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("game", GAMES)
def test_whatever_is_offered_works(game, group, seed):
    tried = check_offers(GROUPS[group](game, seed), 100, seed, unfinished=UNFINISHED)
    assert len(tried) > 20
    assert tried["undo"]


def test_a_button_that_is_refused_is_found(monkeypatch):
    tease = panel(Place.ME)(lambda view: [card("tease", "", darts.guess.button("Guess", trick="t9"))])
    with pytest.raises(AssertionError, match=r"/guess is offered to .* and refused"):
        check_offers(Playtest(darts_with(monkeypatch, tease)), 50)
