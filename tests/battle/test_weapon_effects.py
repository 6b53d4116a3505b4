"""The effects that wear with their weapon. Knockback's own rules and held shots have files of their own."""

import pytest
from msgspec.structs import replace

from dicemech.game.battle.actions import Attack, End, Guard, Hold, Move, Push, Spot, Stunt
from dicemech.game.battle.effects.charge import Charge
from dicemech.game.battle.effects.demolish import Demolish
from dicemech.game.battle.effects.fire import Fire
from dicemech.game.battle.effects.knockback import Knockback
from dicemech.game.battle.effects.pierce import Pierce
from dicemech.game.battle.effects.pull import Pull
from dicemech.game.battle.effects.smoke import Smoke
from dicemech.game.battle.effects.splash import Splash
from dicemech.game.battle.events import (
    Checked,
    Cleared,
    Displaced,
    EffectBegan,
    GroundChanged,
    Harmed,
    Outcome,
    Spread,
)
from dicemech.game.battle.squad import Ability, Item, Pilot
from dicemech.game.limits import MAX_RANGE
from tests.battle.support import (
    Scene,
    causes,
    cells_with,
    every,
    gun,
    launcher,
    mech,
    only,
    shield,
    sword,
    treads,
    wings,
)

CHAINS = {8: "d4/d6/d8", 6: "d4/d6", 4: "d4"}


def scene_of(drawing, *effects, top=8, weapon=None, **changes):
    """A's left arm has the effects. It was built with a d8, and is worn down to `top`."""
    weapon = replace(weapon or gun(band=(1, 6), damage=1), effects=effects)
    scene = Scene(drawing, **{"A": mech(left_arm=weapon), "pilots": False} | changes)
    if top < 8:
        scene.wear(scene.A, left_arm=CHAINS[top])
    return scene


def shot(scene, aim="left_arm", aid=None, slot="left_arm"):
    return Attack(slot, scene.X.id, aim, aid)


def play(scene, action, *faces):
    """The first dice show these faces, and all that follow show 4, so that each roll hits."""
    faces = list(faces)
    scene.script.roll = lambda die: faces.pop(0) if faces else min(die, 4)
    try:
        return scene.strike(action) if isinstance(action, Attack) else scene.do(action)
    finally:
        del scene.script.roll


def hit(scene, *faces):
    return play(scene, shot(scene), *faces)


def harmed(scene, events, cause):
    return "".join(
        dict.fromkeys(
            scene.state.mechs[e.mech].design.name for e in every(events, Harmed) if e.cause == cause
        )
    )


def cells_of(scene, terrain):
    return {cell for cell, kind in enumerate(scene.state.ground.terrain) if kind == terrain}


def doom(scene, fighter):
    """Any harm will now put it out."""
    scene.wear(fighter, core="d4", **dict.fromkeys(fighter.loadout.limbs, ""))


class TestPower:
    @pytest.mark.parametrize(
        ("given", "built", "powers"),
        [(0, 12, [4, 3, 2, 1, 0, 0]), (2, 10, [2, 1, 0, 0, 0]), (20, 6, [20, 19, 0]), (1, 4, [1, 0])],
    )
    def test_it_falls_by_one_with_each_size_of_die_and_a_wreck_has_none(self, given, built, powers):
        assert [Knockback(given).power(built, top) for top in (*range(built, 3, -2), 0)] == powers

    @pytest.mark.parametrize(("top", "cell"), [(8, 3), (6, 2)])
    def test_the_event_tells_it_and_what_it_was(self, top, cell):
        scene = scene_of("A X . . .", Knockback(), top=top)
        began = only(hit(scene), EffectBegan)
        assert (began.effect, began.power, began.full_power) == ("knockback", cell - 1, 2)
        assert scene.X.cell == cell

    @pytest.mark.parametrize("kind", [Knockback, Pull, Pierce, Splash, Smoke, Fire, Demolish])
    def test_an_effect_does_nothing_once_worn_away_or_switched_off(self, kind):
        def began(**changes):
            return every(hit(scene_of("A . %X Y .", kind(), **changes)), EffectBegan)

        assert began(top=6) and not began(top=4) and not began(weapon_effects=False)

    @pytest.mark.parametrize("kind", [Knockback, Pull, Pierce, Splash, Fire, Demolish])
    def test_or_on_a_miss_or_a_block(self, kind):
        for faces in [(2,), (4, 8)]:
            scene = scene_of("A . %X Y .", kind(), X=mech(right_arm=shield()))
            assert not every(hit(scene, *faces), EffectBegan)

    def test_a_push_wears_it_at_once(self):
        scene = scene_of("A X . . .", Knockback())
        scene.do(shot(scene), (8, 3))
        play(scene, Push())
        assert only(play(scene, Hold()), Displaced).path == (1, 2)

    def test_a_blast_is_not_switched_off(self):
        scene = Scene("A . X", A=mech(left_arm=launcher()), weapon_effects=False)
        assert harmed(scene, play(scene, shot(scene, None)), "blast") == "X"


class TestPull:
    @pytest.mark.parametrize(
        ("drawing", "top"),
        [
            ("A . o . X", 8),
            ("A . . o X", 6),
            ("A o X", 8),
            ("A Xo", 8),
            ("A . . .\n. o . .\n. . X .", 8),
        ],
    )
    def test_it_drags_the_target_nearer_and_stops_beside_the_attacker(self, drawing, top):
        scene = scene_of(drawing, Pull(), top=top)
        assert not harmed(scene, hit(scene), "collision")
        assert {scene.X.cell} == scene.marked

    @pytest.mark.parametrize(
        ("drawing", "obstacle", "hurt"),
        [
            ("A . B Xo", "mech", "XB"),
            ("A Y o X", "mech", "XY"),
            ("A . ~ Xo", "ground", "X"),
            ("A . .\n. . .\n. # Xo", "wall", "X"),
        ],
    )
    def test_what_is_in_the_way_is_a_collision(self, drawing, obstacle, hurt):
        scene = scene_of(drawing, Pull(), X=mech(mobility=treads()))
        events = hit(scene)
        assert (only(events, Displaced).obstacle, harmed(scene, events, "collision")) == (obstacle, hurt)
        assert {scene.X.cell} == scene.marked

    def test_it_stops_in_a_hazard_and_is_blasted(self):
        scene = scene_of("A . ! X", Pull())
        assert (set(harmed(scene, hit(scene), "hazard")), scene.X.cell) == ({"X"}, 2)


class TestCrackedWalls:
    def test_a_mech_that_is_driven_into_one_breaks_it_and_stays_put(self):
        scene = scene_of("A X = .", Knockback())
        events = hit(scene)
        assert (only(events, GroundChanged), scene.X.cell) == (GroundChanged(2, "rough"), 1)
        assert harmed(scene, events, "collision") == "X"
        assert scene.state.sees(0, 3) and not scene.state.ground.cracked

    def test_not_if_the_hit_has_put_it_out(self):
        scene = scene_of("A X = Y", Knockback())
        doom(scene, scene.X)
        events = play(scene, shot(scene, "core"))
        assert scene.X.status.out and not every(events, (GroundChanged, EffectBegan))

    def test_until_then_it_is_a_wall(self):
        scene = scene_of("A = X")
        assert (scene.refusal(shot(scene)), scene.reach()) == ("out_of_sight", set())


class TestCharge:
    @staticmethod
    def charger(drawing, *more, **changes):
        return scene_of(drawing, Charge(), *more, weapon=sword(damage=1), **changes)

    @pytest.mark.parametrize(
        ("drawing", "top"),
        [("A . o X", 8), ("A o X", 6), ("Ao X", 4), ("A : ~o X", 8), ("A B\no X", 8), ("A !\no X", 8)],
    )
    def test_it_rushes_in_hit_or_miss(self, drawing, top):
        for face in (1, 4):
            scene = self.charger(drawing, top=top)
            hit(scene, face)
            assert {scene.A.cell} == scene.marked

    @pytest.mark.parametrize(
        ("drawing", "changes", "why"),
        [
            ("A . . . X", {}, "out_of_range"),
            ("A . X", {"weapon_effects": False}, "out_of_range"),
            ("A . . X", {"top": 6}, "no_charge"),
            ("A . X", {"top": 4}, "no_charge"),
            ("A ! X", {}, "no_charge"),
            ("A B . X", {}, "no_charge"),
            ("A Y X\n. . .", {}, "no_charge"),
            ("A # X", {}, "out_of_sight"),
            ("A . X", {"damage": {"A": {"mobility": ""}}}, "no_charge"),
        ],
    )
    def test_it_takes_the_power_and_a_direct_way(self, drawing, changes, why):
        scene = self.charger(drawing, **changes)
        assert scene.refusal(shot(scene)) == why

    @pytest.mark.parametrize(("mobility", "allowed"), [(treads(), False), (wings(), True)])
    def test_the_way_must_suit_its_gait(self, mobility, allowed):
        scene = Scene("A ~ X", A=mech(left_arm=sword(effects=(Charge(),)), mobility=mobility))
        assert (shot(scene) in scene.offered(Attack)) == allowed

    def test_it_is_as_well_as_a_move_and_is_not_impaired(self):
        scene = self.charger("A . . . X")
        scene.do(Move(1))
        assert not scene.plan("left_arm", scene.X).impairments
        assert only(hit(scene), Displaced) == Displaced(1, (1, 2, 3), (1, 0), None, willing=True)

    @pytest.mark.parametrize(("distance", "impaired"), [(2, []), (3, ["too_far"]), (5, ["too_far"])])
    def test_it_does_not_stretch_a_band_that_ends_short_of_the_reach(self, distance, impaired):
        scene = scene_of("A " + ". " * (distance - 1) + "X", Charge(), weapon=gun(band=(1, 2), reach=4))
        assert causes(scene.plan("left_arm", scene.X).impairments) == impaired

    def test_no_reach_passes_the_limit(self):
        scene = scene_of("A X", Charge(), weapon=gun(reach=MAX_RANGE))
        assert scene.A.loadout.longest_reach == MAX_RANGE

    def test_other_effects_act_from_where_it_arrives(self):
        scene = self.charger("A B .\n. . .\n. X o", Knockback(1), Smoke())
        scene.change_ground(4, "hazard")
        hit(scene)
        assert (scene.A.cell, {scene.X.cell}, scene.state.ground.smoke) == (6, scene.marked, {3, 6, 7})


class TestPierce:
    @pytest.mark.parametrize(
        ("drawing", "top", "victims"),
        [
            ("A X Y B Z", 8, "YB"),
            ("A X Y B Z", 6, "Y"),
            ("A X # Y", 8, ""),
            ("A X = Y", 8, ""),
            ("A Y X", 8, ""),
            ("A . . .\n. X B .\n. C Y .\n. . . Z", 8, "YZ"),
            ("A . .\n. X #\n. . Y", 8, "Y"),
            ("A . .\n. X #\n. # Y", 8, ""),
        ],
    )
    def test_it_harms_friend_and_enemy_on_the_line_as_far_as_a_wall(self, drawing, top, victims):
        scene = scene_of(drawing, Pierce(damage=1), top=top)
        assert harmed(scene, hit(scene), "pierce") == victims

    def test_it_rolls_three_dice_on_the_arm_with_more_even_if_the_target_falls(self):
        scene = scene_of("A X Y", Pierce())
        doom(scene, scene.X)
        scene.wear(scene.Y, right_arm="d4/d6")
        events = play(scene, shot(scene, "core"))
        (pierced,) = [each for each in every(events, Harmed) if each.cause == "pierce"]
        assert (scene.X.status.out, pierced.slot, pierced.harm.damage) == (True, "left_arm", 12)


class TestSplash:
    @pytest.mark.parametrize(("top", "victims"), [(8, "BYZ"), (6, "BY")])
    def test_it_blasts_every_other_mech_near_the_target(self, top, victims):
        scene = scene_of("A . B X Y\n. . . . Z", Splash(), top=top)
        events = hit(scene)
        assert harmed(scene, events, "splash") == victims
        assert [e.slot for e in every(events, Harmed) if e.mech == scene.B.id] == list(scene.B.loadout.limbs)

    def test_it_can_put_the_attacker_out_and_the_rest_still_happens(self):
        scene = scene_of("B A X . .", Splash(1), Knockback())
        scene.wear(scene.A, core="d4", mobility="")
        hit(scene)
        assert (scene.A.status.out, scene.X.cell) == (True, 4)
        assert (scene.state.active, scene.battle.side) == (None, 1)

    def test_the_last_two_mechs_can_fall_together(self):
        scene = scene_of("A X", Splash())
        scene.wear(scene.A, core="d4", mobility="")
        doom(scene, scene.X)
        play(scene, shot(scene, "core"))
        assert scene.battle.outcome == Outcome(None, "elimination")


class TestSmoke:
    @pytest.mark.parametrize("faces", [(), (1,), (4, 8)], ids=["hit", "miss", "blocked"])
    def test_it_fills_the_attackers_cell_and_those_beside_it(self, faces):
        scene = scene_of("# . . .\nAo o . X\no . . .", Smoke(), X=mech(right_arm=shield()))
        hit(scene, *faces)
        assert scene.state.ground.smoke == scene.marked

    def test_nobody_sees_into_out_of_or_through_it_except_to_the_next_cell(self):
        scene = scene_of(". . . A . . X\n. . . . . . .\n. . . . . . .", Smoke())
        hit(scene)
        for a, b, seen in [(3, 4, 1), (4, 5, 1), (3, 5, 0), (2, 4, 0), (0, 6, 0), (7, 13, 0), (14, 20, 1)]:
            assert scene.state.sees(a, b) == scene.state.sees(b, a) == seen

    def test_it_stops_shots_spots_and_jams_but_not_a_move(self):
        scene = scene_of("A . . X", Smoke(), pilots=True)
        hit(scene, 1)
        scene.activate(scene.X)
        for action in (Attack("left_arm", 1, "mobility"), Spot("core", 1), Stunt("wil", 1)):
            assert scene.refusal(action) == "out_of_sight"
        scene.do(Move(1))
        assert Attack("left_arm", 1, "mobility") in scene.offered(Attack)

    @pytest.mark.parametrize(("top", "rounds"), [(8, 2), (6, 1)])
    def test_it_lasts_its_power_in_rounds_counting_this_one(self, top, rounds):
        scene = scene_of("A . X", Smoke(), top=top)
        assert only(hit(scene), Spread).last_round == rounds
        for _ in range(rounds):
            assert not scene.state.sees(0, 2)
            events = scene.finish_round()
        assert only(events, Cleared) == Cleared("smoke", (0, 1))
        assert scene.state.sees(0, 2) and len(scene.state.snapshot().entities) == 3


class TestFire:
    @pytest.mark.parametrize(("top", "rounds"), [(8, 2), (6, 1)])
    def test_it_makes_hazards_of_all_but_walls_and_water_for_its_power_in_rounds(self, top, rounds):
        scene = scene_of(". . ~ .\nA :o %Xo ^o\n. . # .", Fire(), top=top)
        hit(scene, 8, 1)
        for _ in range(rounds):
            assert cells_of(scene, "hazard") == scene.marked
            scene.finish_round()
        assert scene.state.ground.terrain == scene.state.board.terrain

    def test_burning_cover_gives_none_and_only_entering_takes_a_check(self):
        scene = scene_of("A . %X .", Fire())
        assert not every(hit(scene, 8, 1), Checked)
        assert not scene.plan("left_arm", scene.X).cover_dice
        assert not every(scene.activate(scene.X), Checked)
        assert only(play(scene, Move(3)), Checked).purpose == "hazard"

    def test_a_wreck_that_falls_in_it_burns_too_and_is_cover_afterwards(self):
        scene = scene_of("A X M", Fire(), top=6)
        hit(scene)
        scene.concede(1)
        assert scene.state.terrain(1) == "hazard"
        scene.finish_round()
        assert scene.state.terrain(1) == "cover"

    def test_the_longer_of_two_fires_burns_on(self):
        arms = {"left_arm": gun(effects=(Fire(2),)), "right_arm": gun(effects=(Fire(1),))}
        scene = Scene("A . X", A=mech(**arms), X=mech(left_arm=gun("9d8")), pilots=False)
        hit(scene)
        play(scene, shot(scene, slot="right_arm"))
        scene.finish_round()
        assert cells_of(scene, "hazard") == {1, 2}

    @pytest.mark.parametrize("effects", [(Fire(1), Demolish()), (Demolish(), Fire(1))])
    def test_cover_that_is_also_flattened_does_not_come_back(self, effects):
        scene = scene_of("A . %X", *effects)
        hit(scene, 8, 1)
        assert scene.state.terrain(2) == "hazard"
        scene.finish_round()
        assert scene.state.terrain(2) == "open"

    def test_every_effect_is_decided_on_the_board_as_the_hit_finds_it(self):
        scene = scene_of("A . X . .", Fire(), Knockback())
        assert not every(hit(scene), Checked)
        assert (scene.X.cell, cells_of(scene, "hazard")) == (4, {1, 2, 3})


class TestDemolish:
    @pytest.mark.parametrize("drawing", ["A =o =o X", "A =o\n# X", "A #\n=o X", "A =\n. X"])
    def test_it_breaks_the_cracked_walls_in_its_way_even_on_a_miss(self, drawing):
        scene = scene_of(drawing, Demolish(), top=6)
        hit(scene, 1)
        assert cells_of(scene, "rough") == scene.marked
        assert scene.state.sees(scene.A.cell, scene.X.cell)

    @pytest.mark.parametrize(
        ("drawing", "changes"), [("A = # X", {}), ("A = X", {"top": 4}), ("A = X", {"weapon_effects": False})]
    )
    def test_it_needs_its_power_and_no_sound_wall_in_the_way(self, drawing, changes):
        scene = scene_of(drawing, Demolish(), **changes)
        assert scene.refusal(shot(scene)) == "out_of_sight"

    @pytest.mark.parametrize(
        ("drawing", "top"),
        [
            ("A %o %Xo %", 8),
            ("A % %Xo %", 6),
            ("A . X =o", 8),
            ("%A X #", 8),
            ("A =o %Xo =o", 8),
        ],
    )
    def test_a_hit_flattens_shelter_under_the_target_and_then_the_nearest(self, drawing, top):
        scene = scene_of(drawing, Demolish(), top=top)
        assert {each.cell for each in every(hit(scene, 8, 1), GroundChanged)} == scene.marked
        assert cells_of(scene, "rough") == scene.marked & set(cells_with(drawing, "="))

    def test_it_spares_wrecks_and_so_the_one_that_it_makes(self):
        scene = scene_of("A M %X Y", Demolish())
        scene.concede(2)
        doom(scene, scene.X)
        assert not every(play(scene, shot(scene, "core")), GroundChanged)
        assert cells_of(scene, "cover") == {1, 2}

    def test_a_pull_drags_the_target_through_the_gap(self):
        scene = scene_of("A = X", Pull(), Demolish())
        assert (only(hit(scene), Displaced).obstacle, scene.X.cell) == (None, 1)


class TestItemsAndAbilities:
    @staticmethod
    def carrying(drawing, own=(), ability=(), item=(), fits=("attack",), **changes):
        design = mech(
            left_arm=gun(band=(1, 6), damage=1, effects=own),
            pilot=Pilot("Pilot", abilities=(Ability("Knack", fits, effects=ability),)),
            items=(Item("Kit", fits, effects=item),),
        )
        return Scene(drawing, A=design, **changes)

    @staticmethod
    def began(scene, aid=None, slot="left_arm"):
        return [(e.effect, e.power) for e in every(play(scene, shot(scene, aid=aid, slot=slot)), EffectBegan)]

    @pytest.mark.parametrize(
        ("aid", "changes", "began"),
        [
            (None, {}, ["pierce", "fire"]),
            ("item", {}, ["pierce", "fire", "smoke"]),
            ("item", {"pilots": False}, ["pierce", "smoke"]),
            ("item", {"weapon_effects": False}, []),
        ],
    )
    def test_an_ability_adds_its_effects_and_an_item_does_when_it_is_used(self, aid, changes, began):
        scene = self.carrying("A . X .", (Pierce(),), (Fire(),), (Smoke(),), **changes)
        assert self.began(scene, aid) == [(effect, 2) for effect in began]

    def test_an_attack_has_each_effect_once_and_moves_its_target_once(self):
        scene = self.carrying("A . X . .", (Knockback(1),), (Pull(), Fire(1)), (Fire(5), Knockback(5)))
        assert self.began(scene, "item") == [("knockback", 1), ("fire", 1)]

    def test_their_power_is_read_from_the_part_that_attacks_even_in_a_ram(self):
        scene = self.carrying("A X . .", ability=(Knockback(),))
        scene.wear(scene.A, core="d4/d6")
        assert self.began(scene, slot="core") == [("knockback", 1)]

    @pytest.mark.parametrize(("drawing", "fits"), [("^A X .", True), ("^A ^X .", True), ("A ^X .", False)])
    def test_the_tag_for_high_ground(self, drawing, fits):
        assert bool(self.began(self.carrying(drawing, ability=(Fire(),), fits=("high_ground",)))) == fits

    def test_only_a_part_fires_through_a_cracked_wall(self):
        scene = self.carrying("A = X", ability=(Demolish(),))
        assert scene.refusal(shot(scene)) == "out_of_sight"
        assert self.began(self.carrying("A . X =", ability=(Demolish(),))) == [("demolish", 2)]


class TestAShield:
    @staticmethod
    def bearer(drawing="B A X . .", **changes):
        return scene_of(drawing, Knockback(), weapon=shield(damage=2), **changes)

    def test_with_an_effect_it_strikes_in_melee_instead_of_guarding(self):
        scene = self.bearer()
        plan = scene.plan("left_arm", scene.X)
        assert (plan.melee, plan.weapon_dice, plan.contest.kind) == (True, 2, "dodge")
        hit(scene)
        assert (scene.X.cell, scene.refusal(Guard("left_arm", scene.B.id))) == (4, "part_acted")

    def test_it_still_blocks_for_its_own_mech_afterwards(self):
        scene = self.bearer()
        hit(scene, 1)
        scene.do(End())
        scene.activate(scene.X)
        assert scene.plan("left_arm", scene.A).contest.kind == "block"

    def test_it_cannot_strike_after_guarding_from_afar_or_without_an_effect(self):
        guarding = self.bearer()
        guarding.do(Guard("left_arm", guarding.B.id))
        for scene, why in [
            (guarding, "part_acted"),
            (self.bearer("A . X"), "out_of_range"),
            (self.bearer(weapon_effects=False), "wrong_part"),
            (scene_of("A X", weapon=shield()), "wrong_part"),
        ]:
            assert scene.refusal(shot(scene)) == why
