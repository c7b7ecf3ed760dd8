from fractions import Fraction

import pytest

from talemoot.cards.parts import Drawing, Item
from talemoot.engine.prompts import waiting_for
from talemoot.engine.records import Pace
from talemoot.games.orical.rules.dice import chance_of
from talemoot.games.orical.rules.questions import FACTS_KEPT, Fact, Question
from talemoot.testing import Playtest
from tests.darts import refused
from tests.games.orical.playing import asked, of_kind, one, open_titles, party, said

NAMES = ["Ana", "Ben", "Cy", "Dee"]


@pytest.fixture
def table():
    return Playtest("orical")


def answer_to(odds, dice=(1, 2)):
    table = Playtest("orical", ", ".join(NAMES[: len(odds)]))
    votes = [f"{name}: /odds {each}" for name, each in zip(NAMES, odds, strict=False)]
    return one(table.play("Ana: /ask Is the gate open?", *votes, dice=dice), "answer")


@pytest.mark.parametrize(("odds", "target"), [([7, 11, 13], 10), ([13, 13, 15, 17], 14), ([3, 3, 5], 3)])
def test_the_target_is_the_average_with_its_remainder_dropped(odds, target):
    assert answer_to(odds).target == target


@pytest.mark.parametrize(("dice", "yes"), [((4, 6), True), ((5, 6), False)])
def test_a_roll_at_or_under_the_target_is_a_yes(dice, yes):
    answer = answer_to([7, 11, 13], dice)
    assert (answer.yes, answer.faces, answer.verdict()) == (yes, dice, "YES" if yes else "NO")


def test_an_idle_player_has_no_say():
    table = Playtest("orical", "Ana, Ben, Cy, Dee")
    entries = table.play("Ana: /ask Is it?", "Ana: /odds 9", "Ben: /odds 11", "Cy: /odds 15", "Ana: /resolve")
    assert one(entries, "answer").target == 11


@pytest.mark.parametrize(
    ("words", "worth"),
    [
        *(("Almost impossible", 3), ("very_unlikely", 5), ("PRETTY UNLIKELY", 7), ("unlikely", 9), ("Toss-up", 11)),
        *(("toss up", 11), ("likely", 13), ("Likely:13", 13), ("probable", 15), ("Almost_Sure_Thing", 17)),
        ("almost sure", 17),
    ],
)
def test_each_word_of_the_scale_gives_its_number(words, worth):
    assert answer_to([words]).target == worth


def test_odds_off_the_scale_are_refused_with_the_scale(table):
    table.play("Ana: /ask Is it?")
    with refused("not_found", "likely (13)"):
        table.play("Ben: /odds 12")


def test_each_word_shows_its_true_chance(table):
    table.play("Ana: /ask Is it?")
    notes = [offer.note for offer in table.offers("Ben") if offer.command == "choose"]
    assert notes == ["3%", "10%", "21%", "36%", "55%", "72%", "85%", "94%"]
    assert [chance_of(target) for target in (8, 10, 12, 14, 1, 20)] == [
        Fraction(n, 100) for n in (28, 45, 64, 79, 0, 100)
    ]


def test_odds_stay_sealed_until_the_roll_and_can_be_changed():
    def bens_world(odds):
        table = Playtest("orical")
        table.play("Ana: /ask Is it?", f"Ana: /odds {odds}")
        return table, (table.offers("Ben"), table.page("Ben"), table.log("Ben"))

    table, seen = bens_world(3)
    assert seen == bens_world(17)[1]
    answer = one(table.play("Ana: /odds 11", "Ben: /odds 11", "Cy: /odds 17"), "answer")
    reveal = next(part for part in answer.parts() if isinstance(part, Drawing))
    assert reveal.words == "Odds: Ana toss-up, Ben toss-up, Cy almost sure thing. Target 13."


def test_an_answer_carries_its_question_target_faces_and_result(table):
    logged = next(each for each in asked(table, [8, 7], words="Is the gate open?") if each.kind == "answer")
    wanted = {"question": "Is the gate open?", "target": 11, "faces": [8, 7], "yes": False, "arrival": None}
    assert wanted.items() <= logged.to_json().items()
    assert logged.text() == "NO: “Is the gate open?” (target 11, rolled 8+7 > 11)."


def test_only_the_arbiter_calls_the_roll_and_not_before_any_odds(table):
    table.play("Ana: /ask Is it?")
    with refused("nothing_to_roll"):
        table.play("Ana: /resolve")
    table.play("Ben: /odds 13")
    with refused("forbidden", "Ana"):
        table.play("Ben: /resolve")
    assert one(table.play("Ana: /away", "Ben: /resolve"), "answer").target == 13


def test_the_arbiters_own_target_is_marked(table):
    entries = table.play("Ana: /ask Is it?", "Ben: /odds 5", "Ana: /resolve target 15", dice=[7, 8])
    assert "the Arbiter's own target 15" in said(entries)
    assert one(entries, "answer").yes


def test_the_arbiter_can_set_another_target_afterwards_and_the_dice_stay(table):
    logged = asked(table, [6, 7])[-1]
    form = next(offer for offer in table.tools("Ana", logged) if offer.command == "override")
    answer = one(table.tap("Ana", form, value="14"), "answer")
    assert (answer.faces, answer.yes, table.struck(logged)) == ((6, 7), True, True)


def test_the_dicers_real_dice_serve_the_groups_roll(table):
    table.play("Cy: /role dicer Cy", "Cy: /dice 9 10")
    assert [(each.entry.faces, each.typed) for each in asked(table) if each.kind == "answer"] == [((9, 10), True)]


def test_reasons_are_on_the_card_and_in_the_working(table):
    table.play("Ana: /ask Is it?", "Ben: /reason It is late", "Cy: /odds likely because dogs bark")
    assert "It is late" in table.page("Ana")
    assert "Cy: “dogs bark”" in one(table.play("Ana: /resolve"), "answer").working()


def test_another_seats_question_waits_for_the_arbiter_who_may_reword_it(table):
    table.play("Ben: /ask Who did it?")
    with refused("too_soon", "once Ana accepts it"):
        table.play("Cy: /odds likely")
    table.play("Ana: /accept Did the miller do it?")
    assert open_titles(table) == ["Did the miller do it?"]
    assert len(waiting_for(table.scene, table.seat("Cy"))) == 1


def test_a_suggestion_does_not_stall_without_the_arbiter(table):
    table.play("Ben: /ask Is it dark?")
    table.gone.add("Ana")
    assert of_kind(table.tap("Cy", "Open it without the Arbiter"), "question")
    assert of_kind(table.play("Ana: /away", "Ben: /ask Is it cold?"), "question")


def test_two_suggestions_can_be_merged(table):
    table.play(
        "Ben: /ask Is it guarded?", "Cy: /ask Are there guards?", "Ana: /merge #2 into Is it guarded?", "Ana: /accept"
    )
    assert open_titles(table) == ["Is it guarded?"]
    assert "Also asked: Are there guards?" in table.page("Ben")


def test_several_questions_are_open_at_once_and_a_stale_tap_lands_on_neither(table):
    table.play("Ana: /ask First?", "Ana: /ask Second?")
    stale = next(offer for offer in table.offers("Cy") if offer.label == "Likely")
    assert one(table.play("Ben: /odds 5", "Ben: /odds 15", "Ana: /resolve"), "answer").target == 5
    with refused("stale"):
        table.tap("Cy", stale)
    assert one(table.play("Ana: /resolve"), "answer").target == 15


def test_an_obvious_answer_needs_no_roll_and_anyone_may_object(table):
    table.play("Ana: /ask Is it raining?", "Cy: /odds likely")
    logged = table.tap("Ben", "Just yes")[0]
    assert (logged.entry.yes, logged.entry.faces, open_titles(table)) == (True, (), [])
    table.tap("Cy", "Not so obvious: I object")
    assert (table.struck(logged), table.all(Fact)) == (True, [])
    assert one(table.play("Ana: /resolve"), "answer").target == 13


def test_an_undo_after_an_objection_names_the_older_action_that_it_cannot_reach(table):
    table.play("Ana: /ask Is it late?", "Ben: /obviously no", "Ana: /ask Is it raining?", "Cy: /obviously no")
    table.play("Ben: /object")
    with refused("stale", "since “NO: “Is it late?”"):
        table.play("Ben: /undo")


def test_a_late_objection_opens_the_question_again(table):
    table.play("Ana: /ask Is it raining?", "Ben: /obviously no", "Ana: /ask Is it late?", "Cy: /object")
    assert (open_titles(table), table.all(Fact)) == (["Is it late?", "Is it raining?"], [])


def test_a_family_is_asked_in_order_until_a_yes(table):
    table.play("Ana: /family The miller? The priest? The mayor?")
    assert open_titles(table) == ["The miller?"]
    table.play("Ana: /obviously no")
    assert open_titles(table) == ["The priest?"]
    assert "“The mayor?” is dropped" in said(table.play("Ana: /obviously yes"))
    assert not table.all(Question)


@pytest.mark.parametrize(("first", "answers"), [((1, 2), ["Guarded?", "Armed?"]), ((9, 10), ["Guarded?"])])
def test_by_post_a_question_that_waits_on_another_takes_its_odds_in_the_same_visit(first, answers):
    table = Playtest("orical", "Ana, Ben", pace=Pace.POST)
    table.play("Ana: /ask Guarded?", "Ana: /ask Armed? after=Guarded? needs=yes", "Ana: /odds 11", "Ana: /odds 17")
    assert not of_kind(table.play("Ben: /odds 17 #2"), "answer")
    entries = table.play("Ben: /odds 11", dice=[*first, 1, 2])
    assert [answer.question for answer in of_kind(entries, "answer")] == answers
    assert not table.all(Question)


def test_in_solo_play_asking_and_odds_are_one_step():
    table = Playtest("orical", "Ana", pace=Pace.SOLO)
    assert one(table.tap("Ana", "Ask", question="Is it?", odds="13"), "answer").target == 13


def test_the_latest_facts_are_kept_and_those_that_share_a_word_come_up_while_typing(table):
    for number in range(FACTS_KEPT + 2):
        table.play(f"Ana: /ask Is room {number} empty?", "Ana: /obviously yes")
    asked(table, [9, 10], words="Does the miller own a dog?")
    assert len(table.all(Fact)) == FACTS_KEPT
    found = [part for part in table.preview("Ben", "/ask Is the miller asleep?") if isinstance(part, Item)]
    assert [(item.badge, item.text) for item in found] == [("NO", "Does the miller own a dog?")]


@pytest.mark.parametrize(
    ("skill", "target"), [("pilot", 13), ("Tracking", 11), ("Opera", 9), ("Sailing as profession", 13)]
)
def test_a_skill_is_a_profession_a_hobby_or_unfamiliar(skill, target):
    table = party()
    checks = [one(table.play(f"Ben: /check {skill}", dice=[5, target - 5 + over]), "check") for over in (0, 1)]
    assert [(each.target, each.passed) for each in checks] == [(target, True), (target, False)]


def test_one_success_in_the_party_opens_a_gated_question():
    table = party()
    table.play("Ana: /ask Was there a struggle? skill=Tracking")
    assert not of_kind(table.play("Ana: /check tracking", dice=[9, 9]), "question")
    with refused("nothing_open"):
        table.play("Ana: /odds likely")
    assert of_kind(table.tap("Ben", "Tracking", dice=[2, 2]), "question")
    assert open_titles(table) == ["Was there a struggle?"]


def test_when_all_fail_the_heroes_cannot_tell_and_nobody_tries_twice():
    table = party("Ana, Ben")
    table.play("Ana: /ask Was there a struggle? skill=Tracking", "Ana: /check Tracking", dice=[9, 9])
    with refused("stale", "has had a try"):
        table.play("Ana: /check Pilot #1")
    assert "cannot tell" in said(table.tap("Ben", "Pass"))
    assert not table.all(Question)


def test_a_brainstorm_rolls_no_dice_and_its_ideas_are_no_facts(table):
    entries = table.play("Ana: /brainstorm", "Ben: /idea The bell is cursed")
    assert ("which is no fact" in said(entries), table.all(Fact)) == (True, [])
    with refused("too_soon"):
        table.play("Ben: /check Lore")
    assert "The brainstorm is over." in said(table.tap("Ana", "Make this a question"))
    assert open_titles(table) == ["The bell is cursed"]


def test_a_suggestion_follows_the_arbiters_job(table):
    table.play("Cy: /ask Is it dark?", "Ana: /role arbiter Ben")
    with refused("forbidden"):
        table.play("Ana: /accept")
    assert of_kind(table.tap("Ben", "Accept"), "question")


def test_a_gate_puts_the_skill_that_it_names_first_for_a_hero_who_has_it():
    def tries(skill):
        table = party("Ana")
        table.play(f"Ana: /ask Was there a struggle? skill={skill}")
        at_gate = [each for each in table.offers("Ana") if each.command == "check" and "number" in dict(each.args)]
        return [each.label + "!" * each.primary for each in at_gate]

    assert tries("cards") == ["Cards!", "Pilot", "Tracking", "Karate"]
    assert tries("Search") == ["Pilot", "Tracking", "Cards", "Karate", "None fits"]
