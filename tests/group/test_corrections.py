from dataclasses import replace

import pytest

from talemoot.cards.parts import Unconfirmed, offers_in
from talemoot.cards.text import card_text
from talemoot.engine.prompts import Prompt
from talemoot.engine.records import Pace
from talemoot.engine.retracting import fresh_action
from talemoot.server import codec
from talemoot.testing import Playtest
from tests.darts import GAME, Board, Trick, refused
from tests.histories import archive_of, from_archive


def hits(table):
    return table.scene.one(Board).hits


def test_undo_puts_the_state_back_and_leaves_the_dice_on_show(table):
    (throw,) = table.play("Ben: /throw", dice=[9])
    retraction = table.play("Ben: oops", "Ben: /undo")[-1]
    assert (hits(table), table.struck(throw), retraction.text()) == (0, True, "Ben takes back: 9: hit")
    assert throw in table.log("Cy")


def test_undo_walks_back_one_action_at_a_time(table):
    table.play("Ben: /throw", dice=[9])
    table.play("Ben: /throw", dice=[9])
    table.play("Ben: /undo", "Ben: /undo")
    assert hits(table) == 0
    with refused("nothing_to_undo"):
        table.play("Ben: /undo")


def test_only_the_leading_role_undoes_another_seat(table):
    table.play("Ben: /throw", dice=[9])
    with refused("nothing_to_undo"):
        table.play("Cy: /undo")
    with refused("nothing_to_undo"):
        table.play("Cy: /undo Ben")
    table.play("Ana: /undo")
    assert hits(table) == 0


def test_another_seats_action_does_not_go_until_the_leading_role_has_seen_whose_it_is(table):
    table.play("Ana: /throw", dice=[9])
    table.play("Ben: /throw", dice=[8])
    with pytest.raises(Unconfirmed, match=r"Ben's \(8: hit\): send /undo Ben") as asking:
        table.play("Ana: /whisper Cy Watch him", "Ana: /undo")
    assert hits(table) == 2
    table.tap("Ana", *offers_in([asking.value.shown]))
    assert hits(table) == 1


def test_a_bare_undo_takes_ones_own_action_though_anothers_came_later(table):
    mine, theirs = table.play("Ana: /roll d6", "Ben: /roll d6")
    table.play("Ana: /undo")
    assert (table.struck(mine), table.struck(theirs)) == (True, False)


def test_undo_puts_a_record_back_in_its_place_also_from_the_store_or_a_snapshot():
    table = Playtest("orpg")
    table.play("Ben: /character Old", "Ben: /character New")
    page = table.page("Ben")
    table.play("Ben: /retire Old")
    table.state = codec.read_state(codec.write_state(table.state))
    table.play("Ben: /undo")
    assert table.page("Ben") == from_archive(archive_of(table)).page("Ben") == page


def test_undo_is_not_offered_once_sealed_odds_rest_on_the_question():
    table = Playtest("orical")
    asked = table.play("Ana: /ask Is it raining?")[0]
    assert fresh_action(table.view("Ana")) == asked.action
    table.play("Cy: /odds likely")
    assert fresh_action(table.view("Ana")) is None
    assert {offer.command for offer in table.tools("Ana", asked)} & {"undo", "rewind"} == {"rewind"}


def test_a_secret_is_not_betrayed_by_standing_in_the_way_of_an_undo(table):
    (throw,) = table.play("Ben: /throw", dice=[9])
    tools = table.tools("Ben", throw)
    table.play("Ana: /hide Loaded dart")
    assert (table.tools("Ben", throw), fresh_action(table.view("Ben"))) == (tools, throw.action)
    table.play("Ben: /undo")
    assert (hits(table), len(table.all(Trick))) == (0, 1)


@pytest.mark.parametrize(
    ("stored", "listed"), [(None, "Ben answers “High or low?”"), ("Ben's /choose", "Ben's move, “Answer what")]
)
def test_a_rewind_lists_in_words_a_move_that_logged_nothing(table, stored, listed):
    (first,) = table.play("Ben: /throw", dice=[9])
    table.play("Ana: /bets", "Ben: /choose high")
    *earlier, last = table.state.recent
    last = replace(last, step=replace(last.step, label=stored or last.step.label))
    table.state = replace(table.state, recent=(*earlier, last))
    table.play(f"Ben: /rewind {first.action}")
    assert f"Lost: {listed}" in table.page("Cy")
    assert "'s /" not in table.page("Cy")


def test_undo_is_refused_once_play_rests_on_the_action(table):
    table.play("Ben: /throw", dice=[9])
    table.play("Cy: /throw", dice=[9])
    with refused("stale", "moved on"):
        table.play("Ben: /undo")


def test_the_group_can_agree_to_rewind(table):
    (first,) = table.play("Ben: /throw", dice=[9])
    (second,) = table.play("Cy: /throw", dice=[8])
    table.tap("Ben", next(offer for offer in table.tools("Ben", first) if offer.command == "rewind"))
    assert "Lost: 8: hit" in table.page("Cy")
    table.play("Ana: /vote yes", "Ben: /vote yes")
    assert (hits(table), table.struck(first), table.struck(second)) == (0, True, True)


def test_undoing_a_secret_roll_stays_secret(table):
    before = table.log("Ana")
    table.play("Ben: /secret 2d10")
    with refused("nothing_to_undo"):
        table.play("Ana: /undo")
    table.play("Ben: /undo")
    assert table.log("Ana") == before


def test_an_override_replays_the_roll_with_its_own_dice(table):
    (miss,) = table.play("Ben: /throw", dice=[5])
    table.tap(
        "Ana",
        next(
            offer
            for offer in table.tools("Ana", miss)
            if offer.args[:1] == (("setting", "mark"),) and offer.command == "once"
        ),
    )
    assert "Now: 6" in card_text(table.shown)
    override, again = table.tap("Ana", "Override", value="4", why="the board wobbled")
    assert (table.struck(miss), again.entry.score, again.entry.hit, again.seat) == (True, 5, True, miss.seat)
    assert "just this once" in again.text()
    assert "Make it a rule" in [offer.label for offer in table.tools("Cy", override)]
    assert not table.play("Ben: /throw", dice=[5])[0].entry.hit


def test_an_override_given_ahead_lasts_for_one_use(table):
    table.play("Ana: /override mark = 2")
    assert [table.play("Ben: /throw", dice=[5])[0].entry.hit for _ in range(2)] == [True, False]
    with refused("forbidden", "Caller"):
        table.play("Ben: /override mark = 2")


def test_a_correction_is_a_new_entry_that_quotes_the_old(table):
    (throw,) = table.play("Ben: /throw", dice=[9])
    (correction,) = table.tap("Cy", table.tools("Cy", throw)[-1], words="that was my dart")
    assert correction.text() == "Cy corrects “9: hit”: “that was my dart”"


def test_a_rewind_that_passes_at_a_deadline_comes_before_what_else_is_due():
    table = Playtest(GAME, "Ana, Ben, Cy, Dee, Eli", pace=Pace.POST)
    (first,) = table.play("Ben: /throw", dice=[9])
    table.play("Ana: /bets low", f"Ben: /rewind {first.action}", "Ana: /vote yes", "Ben: /vote yes", "Cy: /vote no")
    texts = [logged.text() for logged in table.wait(hours=25)]
    assert (hits(table), table.all(Prompt), [text for text in texts if "Bets" in text]) == (0, [], [])
