import pytest

from talemoot.cards.parts import offers_in
from talemoot.engine.prompts import Prompt
from talemoot.testing import Playtest
from tests.darts import refused
from tests.games.fractayle.rolled import result, the

CALLED = ("Ana: /call Bram vs 15", "Ben: /use physical", "Ben: /ready")
TYPED = ("Ben: /test physical vs 15",)


def fixes(table, seat, logged):
    (tool,) = (each for each in table.tools(seat, logged) if each.label == "Fix this roll")
    table.tap(seat, tool)
    return {each.label: each for each in offers_in([table.shown])}


@pytest.mark.parametrize("lines", [CALLED, TYPED])
def test_fixing_a_difficulty_keeps_the_die(table, lines):
    first = the("test", table.play(*lines, dice=[5]))
    assert "Fix the difficulty" not in fixes(table, "Ben", first)
    fix = fixes(table, "Ana", first)["Fix the difficulty"]
    second = the("test", table.tap("Ana", fix, dice=[1], difficulty="10")).entry
    assert (table.struck(first), second.total, second.difficulty, second.passed) == (True, 11, 10, True)
    assert not table.all(Prompt)


@pytest.mark.parametrize("lines", [CALLED, TYPED])
def test_a_forgotten_attribute_is_counted_with_the_same_die_and_the_bard_can_strike_it(table, lines):
    first = the("test", table.play(*lines, dice=[7]))
    with refused("forbidden", "Ben"):
        table.play("Cy: /recount mental")
    entries = table.tap("Ben", fixes(table, "Ben", first)["Mental"], dice=[1])
    assert (table.struck(first), the("test", entries).entry.total) == (True, 16)
    assert "Ben counts Bram's Mental after all" in entries[0].text()
    assert result(table, "Ana: /recount physical", 1).total == 10
    with refused("bad_value", "needs an attribute"):
        table.play("Ben: /recount mental")


def test_a_recount_keeps_the_numbers_and_helpers_that_were_typed(table):
    table.play("Ben: /test physical + Rope 2 - 1 vs 15 helpers=4", dice=[1])
    assert result(table, "Ben: /recount mental").total == 1 + 6 + 2 - 1 + 4 + 3


def test_only_the_bard_lets_spirit_count_afterwards(table):
    table.play(*CALLED, dice=[5])
    with refused("forbidden", "strenuous"):
        table.play("Ben: /recount spirit")
    assert result(table, "Ana: /recount spirit").total == 16


def test_on_the_bards_own_device_spirit_can_be_counted_for_another_seat():
    table = Playtest("fractayle", "Ana")
    table.join("Ben", sharing="Ana")
    table.play("Ben: /character Bram physical=6 mental=3 spirit=5 bardic=6")
    first = the("test", table.play(*CALLED, dice=[5]))
    assert the("test", table.tap("Ana", fixes(table, "Ana", first)["Spirit"])).entry.total > first.entry.total


def test_either_side_of_a_contest_can_be_recounted(table):
    first = the("contest", table.play("Ben: /challenge Bram, Wren", "Cy: /ready", "Ben: /ready", dice=[5, 5]))
    second = the("contest", table.tap("Cy", fixes(table, "Cy", first)["Magick"])).entry
    assert (first.entry.winner, second.winner, second.rounds[0].scores[1].total) == ("Bram", "Wren", 18)


def test_a_spell_on_the_wrong_target_moves_with_its_die(table):
    table.vote_in("/propose-spell Ward bonus=2 to=tests")
    first = the("test", table.tap("Cy", "Cast Ward", dice=[9]))
    assert the("test", table.tap("Cy", fixes(table, "Cy", first)["Bram"], dice=[1])).entry.total == 17
    assert [result(table, f"{seat}: /test 0 vs 9", 1).total for seat in ("Ben", "Cy")] == [3, 1]


def test_a_secret_passive_test_is_retargeted_in_secret(table):
    table.play("Ana: /passive Wren mental vs 9 secret=yes", dice=[5])
    seen = table.log("Ben")
    assert result(table, "Ana: /retarget Bram", 1).total == 8
    assert table.log("Ben") == seen


def test_a_free_roll_is_not_for_mending(table):
    table.play("Ana: /roll d6")
    for line in ("/mend 5", "/recount mental", "/retarget Bram"):
        with refused("stale", "correction"):
            table.play(f"Ana: {line}")


def test_a_passive_test_can_be_meant_only_for_those_who_have_its_attribute(table):
    test = table.play("Ana: /passive Wren magick vs 12")[0]
    table.tap("Ana", next(offer for offer in table.tools("Ana", test) if offer.command == "fix-roll"))
    assert [offer.label for offer in offers_in([table.shown]) if offer.command == "retarget"] == ["Wren"]


def test_a_roll_whose_character_has_left_cannot_be_played_again_and_says_so(table):
    roll = the("test", table.play("Ben: /test physical vs 15 character=Bram", dice=[5]))
    table.play("Ben: /retire Bram")
    with refused("cannot_replay", "add a correction"):
        table.play(f"Ana: /recount mental action={roll.action}")
