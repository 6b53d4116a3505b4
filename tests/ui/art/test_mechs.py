import pygame
import pytest

from dicemech.game.ui import palette
from dicemech.game.ui.art import mechs, rig
from dicemech.game.ui.art.mechs import Figure
from tests.ui.art.pixels import count, pixels, silhouette, touches_edge

BLUE, ORANGE = palette.SIDE_COLOURS[:2]
LOOKS = {
    "core": "medium",
    "left_arm": "cannon",
    "right_arm": "rifle",
    "mobility": "legs",
    "extra_1": "missile_pod",
    "extra_2": "mast",
}
HUGE = LOOKS | {"core": "colossus", "extra_3": "mortar", "extra_4": "gatling"}
HOME_SLOTS = {"cores": "core", "mobility": "mobility", "arms": "left_arm", "extras": "extra_1"}
RECT = pygame.Rect(0, 0, 160, 160)


def draw(looks=LOOKS, conditions=None, colour=BLUE, size=78, **options):
    return mechs.mech(Figure.of(looks, colour, conditions, **options), size, shadow=False)


def test_every_look_has_its_own_silhouette_at_play_size():
    shapes = {
        silhouette(draw(LOOKS | {HOME_SLOTS[folder]: look}))
        for look, folder in rig.looks().items()
        if look not in ("cannon", "legs", "missile_pod")  # the same mech as with the medium core
    }
    assert len(shapes) == len(rig.looks()) - 3


@pytest.mark.parametrize("slot", rig.SLOTS)
@pytest.mark.parametrize("core", ["heavy", "colossus"])
def test_any_look_in_any_slot_is_drawn_uncropped(slot, core):
    widest_and_tallest = LOOKS | {"core": core, "mobility": "jets"}
    for look in [*rig.looks(), "", "../no such look", "Пушка"]:
        picture = draw(widest_and_tallest | {slot: look}, size=120)
        assert count(picture, BLUE) > 100, look
        assert not touches_edge(picture), look


@pytest.mark.parametrize("slot", rig.SLOTS)
def test_each_slot_shows_its_condition(slot):
    looks = LOOKS if slot in LOOKS else HUGE
    assert len({pixels(draw(looks, {slot: c})) for c in ("whole", "damaged", "wrecked")}) == 3
    assert silhouette(draw(looks, {slot: "damaged"})) == silhouette(draw(looks))


def test_a_wrecked_arm_is_gone_and_wrecked_legs_slump():
    whole = draw().get_bounding_rect()
    assert draw(conditions={"left_arm": "wrecked"}).get_bounding_rect().right < whole.right - 8
    slumped = draw(conditions={"mobility": "wrecked", "extra_2": "wrecked"})
    assert slumped.get_bounding_rect().top > whole.top + 4
    assert draw(out=True).get_bounding_rect().height < whole.height * 0.7


def test_a_mech_wears_only_its_own_colour():
    assert count(draw(colour=ORANGE), ORANGE) > 50
    assert count(draw(colour=ORANGE), BLUE) == 0


@pytest.mark.parametrize("facing_left", [False, True])
def test_anchors_lie_on_the_mech_and_the_muzzle_at_its_front(facing_left):
    figure = Figure.of(LOOKS, BLUE, facing_left=facing_left)
    picture = mechs.mech(figure, RECT.width, shadow=False)
    for slot in rig.SLOTS:
        assert picture.get_at(mechs.anchor(figure, slot, RECT)).a > 200, slot
    bounds = picture.get_bounding_rect()
    front = bounds.left if facing_left else bounds.right
    assert mechs.muzzle(figure, "left_arm", RECT)[0] == pytest.approx(front, abs=4)


def test_an_empty_slot_is_anchored_at_the_core():
    figure = Figure.of({"core": "light", "mobility": "jets"}, BLUE)
    assert mechs.anchor(figure, "extra_2", RECT) == mechs.anchor(figure, "core", RECT)


@pytest.mark.parametrize("slot", rig.SLOTS)
def test_highlighting_a_slot_outlines_it(slot):
    figure = Figure.of(LOOKS if slot in LOOKS else HUGE, BLUE)
    lit, plain = (mechs.mech(figure, 240, each) for each in (slot, None))
    amber = [pygame.mask.from_threshold(picture, palette.ACCENT, (6, 6, 6, 255)) for picture in (lit, plain)]
    assert amber[0].count() - amber[0].overlap_area(amber[1], (0, 0)) > 20


def test_highlighting_leaves_later_pictures_undimmed():
    figure = Figure.of(LOOKS, BLUE)
    before = count(mechs.mech(figure, 99), BLUE)
    mechs.mech(figure, 99, "core")
    assert count(mechs.mech(figure, 99, shadow=False), BLUE) == before


def test_a_mech_stands_in_its_cell():
    cell = pygame.Rect(480, 96, 48, 48)
    rect = mechs.mech_rect(cell)
    body = draw(size=rect.width).get_bounding_rect().move(rect.topleft)
    assert cell.centery < body.bottom <= cell.bottom
    assert abs(body.centerx - cell.centerx) < 12


def test_a_part_by_itself_fills_its_square():
    for look, folder in rig.looks().items():
        assert max(mechs.part(look, HOME_SLOTS[folder], BLUE, 64).get_bounding_rect().size) > 50, look


def test_a_severed_arm_is_the_arm_that_was_there():
    before, after = Figure.of(LOOKS, BLUE), Figure.of(LOOKS, BLUE, {"left_arm": "wrecked"})
    assert pixels(mechs.severed(after, "left_arm", 160)) == pixels(mechs.severed(before, "left_arm", 160))
    assert 40 < mechs.severed(after, "left_arm", 160).get_width() < 80
