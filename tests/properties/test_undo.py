"""Undo puts back just what was there: the records, their order, and every seat's cards."""

import pytest

from talemoot.engine import state
from talemoot.testing import check_undo
from tests.histories import archive_of, from_archive
from tests.properties.groups import GAMES, GROUPS, SEEDS


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.parametrize("game", GAMES)
def test_undo_restores_exactly_what_was_there(game, group, seed):
    table = GROUPS[group](game, seed)
    assert check_undo(table, 100, seed).total()
    rebuilt = from_archive(archive_of(table)).state
    assert all(list(rebuilt.records[kind]) == list(held) for kind, held in table.state.records.items())


def test_a_record_that_comes_back_out_of_its_place_is_found(monkeypatch):
    changed = state.changed
    monkeypatch.setattr(state, "changed", lambda records, changes, places=(): changed(records, changes))
    with pytest.raises(AssertionError, match="does not put back"):
        check_undo(GROUPS["live"]("orpg", 0), 300, share=1)
