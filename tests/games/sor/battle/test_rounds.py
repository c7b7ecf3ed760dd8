import pytest

from talemoot.cards.parts import Faces, Row
from talemoot.engine.deciding import cards
from talemoot.engine.game import Place
from talemoot.engine.prompts import Prompt
from talemoot.games.sor.state.battle.fight import Fight
from talemoot.testing import Playtest
from tests.darts import refused
from tests.games.sor.shorthand import body, hurts, labels, of_kind, previewed, text, who

MISS = [1, 2, 3, 4]


def ways(table, name):
    """The rows that a set is chosen from: dice, what they do, any bodies, and the button."""
    rows = [part.parts for card in cards(table.view(name), [Place.NOW]) for part in card.parts if isinstance(part, Row)]
    return [each for each in rows if isinstance(each[0], Faces)]


def round_of(table):
    return table.scene.one(Fight).round


def play_round(table, line, *dice):
    return table.play("Ana: /go", f"Ben: {line}", dice=dice)


def test_one_set_needs_no_tap_and_same_again_takes_one(table):
    table.play("Ana: /fight")
    play_round(table, "/declare attack Grik", *MISS, 7, 7, 1, 2)
    assert (hurts(table, "Grik"), round_of(table)) == ({"torso": "0S/3K"}, 2)
    table.tap("Ana", "Foes go as planned")
    entries = table.tap("Ben", "Brand: same again", [*MISS, 10, 10, 1, 2])
    assert "Grik is dead" in text(entries)
    assert (round_of(table), table.all(Prompt)) == (0, [])


def test_each_set_previews_its_damage_after_armour_on_the_outline(table):
    table.play("Ana: /equip Chain shirt who=Grik", "Ana: /fight")
    play_round(table, "/declare attack", *MISS, 8, 8, 1, 1)
    rows = ways(table, "Ben")
    assert [(offer.label, about.text, about.note) for _, about, _, offer in rows] == [
        ("Take 2x8", "Torso", "1 killing after armour 2"),
        ("Take 2x1", "Left leg", "4 killing, left leg ruined · most harm"),
    ]
    assert rows[0][2].words.startswith("Torso: 1 killing.")
    table.tap("Ben", "Take 2x1")
    assert hurts(table, "Grik") == {"left leg": "0S/4K"}


def test_a_stale_tap_never_lands_on_the_next_round(table):
    table.play("Ana: /fight")
    play_round(table, "/declare attack", *MISS, *MISS)
    again = next(each for each in table.offers("Ben") if each.command == "again")
    play_round(table, "/again", *MISS, *MISS)
    with refused("stale"):
        table.tap("Ben", again)


def test_a_hit_that_armour_stops_still_spoils_a_slower_set(table):
    table.play("Ana: /equip Full plate who=Grik", "Ben: /equip Mace", "Ana: /fight")
    entries = play_round(table, "/declare attack with mace", 7, 7, 1, 2, 10, 10)
    assert "armour stops it" in text(entries)
    assert (hurts(table, "Grik"), hurts(table, "Brand")) == ({}, {})


@pytest.mark.parametrize(("action", "verdict"), [("dodge", "Dodged"), ("parry", "Parried")])
def test_a_defence_stops_an_attack(table, action, verdict):
    table.play("Ana: /fight")
    (miss,) = of_kind(play_round(table, f"/declare {action}", 9, 9, 1, 2, 2, 2, 2, 5), "miss")
    assert (miss.verdict(), hurts(table, "Brand")) == (verdict, {})


def test_a_master_die_is_placed_on_a_defence_and_never_on_an_attack(table):
    table.play("Ben: /hero Cara skills=Fight 5, Dodge 1+MD", "Cy: /ready Tik", "Ana: /fight Cara, Grik")
    assert "several actions −1: 3d," in previewed(table, "Ben", "/declare attack also=dodge serves=Duty")
    table.play("Ana: /end-fight", "Ana: /fight Tik, Grik")
    table.play("Ana: /go", "Cy: /declare dodge", dice=[9, 9, 9, 1, 1, 2, 3, 4, 5, 5, 9, 9])
    dice, about, best = ways(table, "Cy")[0]
    assert [die.kind for die in dice.clusters[0]] == ["number", "number", "master"]
    assert (best.label, about.note, best.primary) == ("Take 3x9", "master die on 9 · stops Grik's attack", True)
    assert of_kind(table.tap("Cy", best), "miss")


def test_two_actions_share_the_smaller_pool_less_a_die_and_each_needs_a_set(table):
    table.play("Cy: /hero Cara stats=Coordination 3 skills=Swords 4, Dodge 2 gear=Broadsword", "Ana: /fight Cara, Grik")
    table.play("Ana: /go", "Cy: /declare attack also=dodge", dice=[*MISS, 6, 6, 2, 9])
    assert [each.label for each in table.offers("Cy") if each.command == "take"] == ["Attack 2x6", "Dodge 2x6"]
    table.play("Cy: /take none, 2x6")
    table.play("Ana: /go", "Cy: /again", dice=[5, 5, 1, 2, 6, 6, 9, 9])
    assert of_kind(table.play("Cy: /take 2x9 2x6"), "blow")[0].location == "torso"
    assert hurts(table, "Cara") == {}


def test_two_attacks_can_have_two_targets(table):
    table.play("Ana: /npc Snag kobold", "Ana: /fight")
    play_round(table, "/declare attack Grik also=attack second_target=Snag serves=Duty", *MISS, *MISS, 7, 7, 1, 1)
    table.play("Ben: /take")
    assert (hurts(table, "Grik"), hurts(table, "Snag")) == ({"torso": "0S/3K"}, {"left leg": "0S/4K"})


def test_a_called_shot_costs_a_die_and_fixes_another_unless_there_is_an_expert_die(table):
    table.play("Cy: /ready Maren", "Ana: /fight")
    assert "called shot −1: 4d and a die fixed at 10" in previewed(table, "Ben", "/declare attack called=head bonus=2")
    assert ": 7d+ED 4" in previewed(table, "Cy", "/declare attack called=left arm")


def test_aim_adds_up_to_two_dice_and_is_lost_on_another_target(table):
    table.play("Ana: /npc Snag kobold", "Ana: /fight")
    for _ in range(3):
        play_round(table, "/declare aim Grik", *MISS, *MISS)
    assert "aim +2: 6d" in previewed(table, "Ben", "/declare attack Grik")
    assert ": 4d" in previewed(table, "Ben", "/declare attack Snag")


def test_a_crossbow_is_reloaded_between_shots(table):
    table.play("Ben: /equip Heavy crossbow", "Ana: /fight")
    play_round(table, "/declare attack with heavy crossbow", *MISS, 1, 2)
    with refused("impossible", "reloaded"):
        table.play("Ben: /declare attack")
    assert "will aim at Grik" in text(play_round(table, "/again", *MISS))
    assert "rolls 3d to attack Grik (Heavy crossbow)" in text(play_round(table, "/again", *MISS))


def test_a_ruined_arm_cannot_help_to_hold_a_weapon(table):
    table.play("Ben: /equip Greatsword", "Ana: /hurt Brand left arm 5K", "Ana: /fight")
    with refused("impossible", "cannot wield"):
        table.play("Ben: /declare attack with Greatsword")


def test_a_retarget_keeps_the_dice_and_restores_the_first_victim(table):
    table.play("Ana: /npc Snag kobold gear=Dagger, Leather", "Ana: /fight")
    entries = play_round(table, "/declare attack Grik", 7, 7, 1, 2, *MISS, 10, 10, 1, 2)
    blow = next(logged for logged in entries if logged.kind == "blow")
    assert (body(table, "Grik").dead, hurts(table, "Brand")) == (True, {})
    table.play("Ana: /go")
    table.tap("Ben", next(each for each in table.tools("Ben", blow) if each.label == "Hit Snag instead"))
    assert (table.struck(blow), round_of(table)) == (True, 2)
    assert (hurts(table, "Grik"), hurts(table, "Snag"), hurts(table, "Brand")) == (
        {},
        {"head": "0S/3K"},
        {"torso": "0S/3K"},
    )


def test_a_retarget_is_not_offered_on_whoever_was_dead_already(table):
    table.play("Ana: /npc Snag kobold", "Ana: /npc Zit kobold", "Ana: /fight", "Ana: /hurt Snag head 9K")
    entries = play_round(table, "/declare attack Grik", *MISS, *MISS, 10, 10, 1, 2)
    blow = next(logged for logged in entries if logged.kind == "blow")
    assert [each.label for each in table.tools("Ben", blow) if each.command == "retarget"] == ["Hit Zit instead"]


def test_a_retarget_works_while_choosing_and_after_the_last_blow_but_not_once_play_has_moved_on(table):
    table.play("Ana: /npc Snag kobold", "Ana: /fight")
    play_round(table, "/declare attack Grik", *MISS, *MISS, 7, 7, 1, 1)
    table.play("Ben: /retarget Brand to Snag", "Ben: /take 2x7")
    assert (hurts(table, "Grik"), hurts(table, "Snag")) == ({}, {"torso": "0S/3K"})
    table.play("Ben: /retarget Brand Grik")
    assert (hurts(table, "Grik"), hurts(table, "Snag")) == ({"torso": "0S/3K"}, {})
    table.play("Ana: /hurt Snag head 1S")
    with refused("stale", "/heal"):
        table.play("Ben: /retarget Brand Snag")


def test_a_retarget_can_undo_the_end_of_a_fight_and_is_only_for_attackers(table):
    table.play("Cy: /ready Maren", "Ana: /fight", "Cy: /declare wait")
    play_round(table, "/declare attack Grik", *MISS, 10, 10, 1, 2)
    assert round_of(table) == 0
    with refused("bad_value", "no attack"):
        table.play("Cy: /retarget Maren Brand")
    table.play("Ana: /retarget Brand Maren")
    assert (round_of(table), hurts(table, "Grik"), hurts(table, "Maren")) == (2, {}, {"head": "0S/1K"})


def test_a_set_that_a_foes_defence_would_stop_says_so(table):
    table.play("Ana: /fight", "Ana: /declare dodge who=Grik", "Ben: /declare attack", dice=[5, 5, 1, 2, 3, 8, 8, 1, 1])
    notes = [about.note for _, about, *_ in ways(table, "Ben")]
    assert ["dodge of 2x5 may stop it" in note for note in notes] == [False, True]


def test_lucky_is_offered_on_a_failed_battle_roll(table):
    table.play("Cy: /hero Cara stats=Body 2 advantages=Lucky", "Ana: /fight Cara, Grik")
    table.play("Ana: /go", "Cy: /declare attack", dice=[*MISS, 1, 2])
    table.tap("Cy", "Lucky: reroll", [8, 8])
    assert (hurts(table, "Grik"), who(table, "Cara").lucky_session) == ({"torso": "2S/0K"}, 1)


def test_the_gm_strikes_a_claim_before_the_roll(table):
    table.play("Ana: /fight", "Ben: /declare attack serves=Duty, Craving")
    table.tap("Ana", "Strike Duty")
    assert of_kind(table.play("Ana: /go"), "thrown")[0].throw.pool.rolled == 5


def test_newcomers_join_the_next_round_and_the_round_is_not_disturbed(table):
    table.play("Ana: /fight", "Ana: /npc Snag kobold", "Cy: /ready Maren")
    table.tap("Cy", "Maren joins next round")
    with refused("not_fighting"):
        table.play("Cy: /declare attack")
    assert "Snag" not in text(play_round(table, "/declare attack", *MISS, *MISS))
    assert table.all(Prompt)[0].awaited == ("s2", "s1", "s3")


def test_foes_flee_or_yield_and_those_who_faced_them_turn_to_another(table):
    table.play("Ana: /npc Snag kobold", "Ana: /fight", "Ben: /declare attack Grik", "Ana: /flee Grik")
    assert "Brand will attack Snag" in table.page("Ben")
    assert "The fight is over" in text(table.play("Ana: /yield Snag"))
    with refused("too_few"):
        table.play("Ana: /fight")


def test_a_hero_flees_on_a_run_set_before_slower_blows(table):
    table.play("Ana: /fight")
    entries = play_round(table, "/declare flee", 7, 7, 1, 2, 3, 3, 3, 4)
    assert ("Brand has fled" in text(entries), hurts(table, "Brand"), round_of(table)) == (True, {}, 0)


def test_the_gm_runs_six_foes_in_one_tap_and_they_spread_their_attacks(table):
    table.play(
        "Cy: /ready Maren", "Ana: /npc bandit count=5", "Ana: /fight", "Ben: /declare dodge", "Cy: /declare parry"
    )
    assert table.page("Ana").count("will attack Maren") == 3
    assert "Bandit 5: " in text(table.tap("Ana", "Foes go as planned"))


def test_the_gm_changes_one_foes_plan_in_a_sheet(table):
    table.play("Ana: /fight", "Ben: /declare wait", "Ana: /plan Grik")
    assert "Grik: dodge 2x3" in text(table.tap("Ana", "Declare", [3, 3, 1, 2, 4], action="dodge"))


def test_a_player_learns_a_foes_sets_and_nothing_of_its_pool():
    seen = []
    for skill, spare in ((2, []), (3, [5])):
        table = Playtest("sor")
        table.play(
            "Ben: /hero Brand stats=Body 2",
            f"Ana: /npc Grik kobold skills=Knives {skill} notes=Rank {skill}",
            "Ana: /fight",
        )
        before = table.page("Ben")
        table.play("Ana: /go", "Ben: /declare attack", dice=[7, 7, 1, 2, *spare, 3, 4])
        seen.append(
            (before, table.page("Ben"), [each.to_json() for each in table.log("Ben")], table.view("Ben").visible())
        )
    assert seen[0] == seen[1]


def test_a_round_follows_the_gms_role_to_its_new_holder(table):
    table.play("Ana: /fight", "Ben: /declare dodge", "Ana: /role gm Cy")
    assert table.all(Prompt)[0].awaited == ("s2", "s3")
    table.tap("Cy", "Foes go as planned")
    assert round_of(table) == 2


def test_nobody_blocks_a_round_and_nobody_dies_of_being_absent(table):
    table.play("Ana: /hurt Brand head 3K", "Ana: /fight", "Ana: /go")
    (blow,) = of_kind(table.play("Ana: /press-on", dice=[10, 10, 10, 1, *MISS]), "blow")
    assert (blow.spared, body(table, "Brand").dead) == (True, False)
    assert "Foes go as planned" in labels(table.offers("Ana"))
    play_round(table, "/again", 10, 10, 1, 2, *MISS)
    assert body(table, "Brand").dead


@pytest.mark.parametrize(("choice", "lost"), [("", "dodge"), ("expendable=attack", "attack")])
def test_a_victim_says_which_set_a_hit_spoils(table, choice, lost):
    table.play("Ana: /fight")
    play_round(table, f"/declare attack also=dodge serves=Duty {choice}", 1, 1, 1, 2, 8, 8, 5, 5)
    assert f"the {lost} fails" in text(table.play("Ben: /take 2x8 2x5"))


def test_a_blow_tells_only_of_the_troubles_that_it_brings(table):
    table.play("Ana: /hurt Grik torso 9S", "Ana: /fight")
    (blow,) = of_kind(play_round(table, "/declare attack", 1, 2, 3, 1, 1, 2, 3), "blow")
    assert blow.headline() == "Brand hits Grik's left leg with 2x1: 4 killing. The left leg is ruined."


@pytest.mark.parametrize(
    ("ending", "summary"),
    [
        ("/flee Grik", "Brand drives off Grik."),
        ("/yield Brand", "Grik beats Brand."),
        ("/hurt Grik head 9K", "Brand beats Grik. Grik lies dead."),
        ("/end-fight", "Brand and Grik break off."),
    ],
)
def test_a_fight_is_marked_at_both_ends_and_its_last_line_sums_it_up(table, ending, summary):
    log = table.play("Ana: /fight") + play_round(table, "/declare attack", *MISS, *MISS) + table.play(f"Ana: {ending}")
    first, last = (each.entry for each in log if each.entry.fight_mark)
    assert (first.fight_mark, last.fight_mark) == ("begins", "ends")
    assert last.headline() == f"The fight is over after 1 round: {summary}"


def test_the_form_for_a_plan_passes_over_a_target_who_has_left(table):
    table.play("Ana: /npc Snag kobold", "Ana: /fight")
    play_round(table, "/declare attack Snag", *MISS, *MISS, *MISS)
    table.play("Ana: /go", "Ben: /declare dodge target=Snag", dice=[*MISS, *MISS, *MISS])
    table.play("Ana: /yield Snag", "Ben: /plan")
    assert "will attack Grik" in text(table.tap("Ben", table.shown.parts[0]))
