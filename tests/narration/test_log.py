import re
from fractions import Fraction
from typing import get_args

import pytest
from msgspec.structs import replace

from dicemech.game import narration
from dicemech.game.battle import events as ev
from dicemech.game.battle.actions import Attack, Hold, Push, Refusal
from dicemech.game.battle.board import TERRAINS
from dicemech.game.battle.squad import ALL_SLOTS, TAGS, Ability, Item
from dicemech.game.battle.vocabulary import effect_types, objective_types, team_objective_types
from dicemech.game.narration import Names, Narrator, describe, percent
from dicemech.game.narration.log import OBSTACLES
from dicemech.game.narration.rulebook import rulebook
from dicemech.game.narration.vocabulary import EFFECTS, OBJECTIVES
from dicemech.rules import Chain, Harm
from tests.battle.random_battles import crowded_setup
from tests.battle.support import RULES, Scene, d4, d6, d8, draw_setup, gun, legs, mech
from tests.content.battles import played
from tests.ui.scenarios import battle_with

OBJECTIVE_TYPES = objective_types() | team_objective_types()


def test_a_pushed_and_contested_shot_is_explained_die_by_die():
    rifleman = mech(left_arm=replace(gun(), name="Rifle"))
    scene = Scene("A . . . . %X", A=rifleman, X=mech(mobility=replace(legs(), name="Legs")))
    events = scene.do(Attack("left_arm", scene.X.id, "mobility"), d6(2))
    events += scene.do(Push(), d6(3))
    events += scene.do(Hold(), d8(5), d6(6), d8(4), d6(3))
    assert [(line.side, line.text) for line in Narrator(scene.state.setup).tell(events)] == [
        (0, "A fires at X's Legs with its Rifle."),
        (0, "Rolls 2 on d6 (step down: too far). Needs 4."),
        (0, "Damage dice: -1 for cover."),
        (0, "Push! A's Rifle spends a d8."),
        (0, "d6 adds 3, making 5."),
        (0, "A is exposed by pushing."),
        (1, "X's Legs tries to dodge: 5 on d8 does not beat 5."),
        (0, "Hit."),
        (None, "Damage 1d6: 6."),
        (1, "Soaking 6: 4 on d8, 3 on d6, more than enough, so the last die is kept."),
        (1, "X's Legs loses d8."),
    ]


def test_a_glancing_hit_and_a_round_without_initiative_are_explained():
    scene = Scene("A . X", glancing_dice=1, second_round_reversed=True)
    scene.do(Attack("left_arm", scene.X.id, "mobility"), d8(2))
    events = scene.do(Push(), d6(3)) + scene.do(Hold(), d6(1), d8(8))
    while scene.turn.round == 1:
        events += scene.skip()
    texts = [line.text for line in Narrator(scene.state.setup).tell(events)]
    assert "It began as a wide miss, so it can only glance." in texts
    assert texts[-3:-1] == ["Round 2", "No initiative: the order of round 1 is reversed."]


def test_overflow_is_followed_into_the_core():
    scene = Scene("A X", pilots=False)
    attack = Attack("right_arm", scene.X.id, "mobility")
    events = scene.strike(attack, d8(5), d8(1), d8(2), d8(2), d8(1), d8(1), d6(1), d4(1), d8(8))
    texts = [line.text for line in Narrator(scene.state.setup).tell(events)]
    assert "Soaking 5: 1 on d8, 1 on d6, 1 on d4, with 2 left over." in texts
    assert "X is breached: its core is open." in texts
    assert texts[-1] == "X's core loses no dice."


def test_damage_that_legs_survive_is_told_as_lost():
    scene = Scene("A X", pilots=False, wear=True)
    attack = Attack("right_arm", scene.X.id, "mobility")
    events = scene.strike(attack, d8(5), d8(1), d8(2), d8(2), d8(1), d8(1), d6(1))
    texts = [line.text for line in Narrator(scene.state.setup).tell(events)]
    assert "Soaking 5: 1 on d8, 1 on d6, with 3 left over, which is lost." in texts


@pytest.mark.parametrize(("cause", "lost"), [("overflow", False), ("blast", True)])
def test_damage_that_an_arm_survives_is_lost_unless_another_part_soaks_it(cause, lost):
    scene = Scene("A X", pilots=False, wear=True)
    harm = Harm(5, (8, 6), (1, 1), 2, Chain("d4"), 3)
    events = [
        ev.Harmed(scene.X.id, "left_arm", "blast", harm),
        ev.Harmed(scene.X.id, "right_arm", cause, harm),
    ]
    assert ("which is lost" in Narrator(scene.state.setup).tell(events)[0].text) == lost


def test_every_kind_of_event_is_told_with_every_face_rolled():
    seen = set()
    records = [
        played(seed=seed).record if seed % 2 else played(crowded_setup(seed), seed).record
        for seed in range(25)
    ]
    for record in (*records, battle_with(ev.Arrived, ev.Escaped, ev.PickedUp, ev.Dropped).record()):
        narrator = Narrator(record.setup)
        for step in record.steps:
            seen |= {type(event) for event in step.events}
            numbers = re.findall(r"(?<![d\d])\d+", " ".join(line.text for line in narrator.tell(step.events)))
            # The die that picks a shaken pilot's stat is told as the stat's name.
            untold = sum(isinstance(event, ev.Squeezed) and event.cause == "shaken" for event in step.events)
            assert sum(str(face) not in numbers for face in step.faces) <= untold
    assert seen == set(get_args(ev.Event)) - {ev.Conceded}


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (ev.Displaced(2, (1, 2, 3), (1, 0), None), "X is driven 2 cells."),
        (ev.Displaced(2, (1,), (1, 0), "wall"), "X is driven into a wall."),
        (ev.GroundChanged(2, "wall"), "The ground at (2, 0) is now wall."),
        (ev.Scored("zone", (2, 1, 2), 0, (3, 0, 3)), "The team of ABC and MN holds the zone: 3 of 5 points."),
        (ev.BattleEnded(ev.Outcome(0, "zone")), "The team of ABC and MN wins by holding the zone."),
        (ev.BattleEnded(ev.Outcome(1, "zone")), "XYZ wins by holding the zone."),
    ],
)
def test_the_events_of_effects_and_teams_are_told(event, text):
    assert [line.text for line in Narrator(draw_setup("A X . . M", allied="AM")).lines(event)] == [text]


@pytest.mark.parametrize("name", effect_types())
def test_a_weapon_is_described_with_each_of_its_effects(name):
    words = describe(gun(effects=(effect_types()[name](),)), RULES)
    assert f"{EFFECTS[name].name}: " in words
    assert "{" not in words


def test_names_tell_a_mirror_match_apart():
    setup = draw_setup("A B X Y")
    twins = replace(setup.sides[0].squad, mechs=(mech(right_arm=gun()),) * 2)
    names = Names(replace(setup, sides=tuple(replace(side, name="Us", squad=twins) for side in setup.sides)))
    assert len({names.mech(number) for number in (1, 2, 3, 4)}) == 4
    assert len({names.short(number) for number in (1, 2, 3, 4)}) == 4
    assert names.sides == ["Us", "Us 2"]
    assert (names.part(1, "left_arm"), names.part(1, "right_arm")) == ("left weapon", "right weapon")


def test_a_short_name_begins_with_as_much_of_its_side_as_tells_it_apart():
    setup = draw_setup("A X")
    squad = replace(setup.sides[0].squad, mechs=(replace(mech(), name="Warden"),))
    for players, short in ((("Blue", "Orange"), "O. Warden"), (("Ada", "Alan"), "Al. Warden")):
        sides = tuple(replace(setup.sides[0], name=player, squad=squad) for player in players)
        assert Names(replace(setup, sides=sides)).short(2) == short


def test_long_names_leave_room_for_the_sentence_and_stay_apart():
    setup = draw_setup("A X")
    names = Names(
        replace(setup, sides=tuple(replace(side, name="Ж" * 900 + side.name) for side in setup.sides))
    )
    assert names.sides[0] != names.sides[1]
    assert len(names.outcome(ev.Outcome(1, "zone"))) < 80


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        (narration.REFUSALS, get_args(Refusal)),
        (
            narration.ENDINGS,
            [*(end for kind in OBJECTIVE_TYPES.values() for end in kind.endings()), *ev.OTHER_ENDINGS],
        ),
        (EFFECTS, effect_types()),
        (OBJECTIVES, OBJECTIVE_TYPES),
        (OBSTACLES, get_args(ev.Obstacle)),
        (narration.SLOT_NAMES, ALL_SLOTS),
        (narration.TAGS, TAGS),
        (narration.TERRAIN_NAMES, TERRAINS),
    ],
)
def test_every_term_has_words(words, terms):
    assert set(words) == set(terms)


def test_pieces_are_described_by_their_figures():
    assert describe(gun(usage=8), RULES) == "Range 2-4 (at most 6). Rolls 2 damage dice. Ammo d8."
    assert describe(legs(), replace(RULES, faces_per_move=4)) == "Walks 2 cells."
    assert describe(Ability("", ("shot", "still")), RULES) == "A larger die for shots before moving."
    assert describe(Item("", ("in_zone",)), RULES) == "Rolls twice for attacks from the zone."


def test_a_percentage_never_hides_a_chance():
    chances = (0, Fraction(1, 999), Fraction(5, 8), Fraction(998, 999), 1)
    assert [percent(chance) for chance in chances] == ["0%", "<1%", "63%", ">99%", "100%"]


def test_the_rulebook_follows_the_ruleset():
    changed = replace(RULES, round_limit=17, soak_order="lowest", pushing=False, pilots=False)
    text = " ".join(f"{rule.heading} {rule.text}" for rules in rulebook(changed).values() for rule in rules)
    assert "round 17" in text
    assert "smallest first" in text
    assert "Push a roll" not in text
    assert "Pilots" in rulebook(RULES).keys() - rulebook(changed).keys()
