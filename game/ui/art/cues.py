"""The recipe for every sound, and how loud it is beside the others."""

from collections.abc import Callable
from functools import cache

from dicemech.game.ui.art import synth
from dicemech.game.ui.art.synth import Wave, after, echoed, flutter, metal, mix, noise, struck, swept, tone

_RECIPES: dict[str, tuple[Callable[[], Wave], float]] = {}


def cue_names() -> tuple[str, ...]:
    return tuple(_RECIPES)


@cache
def build(name: str) -> bytes:
    """Synthesise a cue, as a WAV file."""
    recipe, peak = _RECIPES[name]
    return synth.to_wav(recipe(), peak)


def _cue(peak: float) -> Callable[[Callable[[], Wave]], Callable[[], Wave]]:
    def register(recipe: Callable[[], Wave]) -> Callable[[], Wave]:
        _RECIPES[recipe.__name__] = recipe, peak
        return recipe

    return register


def _notes(semitones: tuple[int, ...], gap: float, seconds: float, brightness: float = 0.3) -> Wave:
    """Notes in turn, counted in semitones from middle C."""
    notes = [
        struck(tone(seconds, 261.63 * 2 ** (step / 12), brightness=brightness), 0.006) for step in semitones
    ]
    return mix(*(after(index * gap, note) for index, note in enumerate(notes)))


def _clack(pitch: float) -> Wave:
    """Resin on a wooden tray."""
    tick = struck(noise(0.02, pitch, pitch * 3, round(pitch)), 0.0005)
    return mix(tick, metal(0.04, pitch) * 0.7, struck(tone(0.05, pitch / 5)) * 0.35)


def _blast(seconds: float, pitch: float, seed: int = 0) -> Wave:
    """A crack, a body and a falling thump: every gun and explosion is one of these."""
    crack = struck(noise(seconds * 0.2, 900, 6000, seed), 0.0005)
    body = struck(noise(seconds, pitch * 0.7, pitch * 7, seed + 1))
    thump = struck(tone(seconds * 0.6, pitch * 1.5, pitch * 0.45))
    return synth.overdriven(mix(crack * 0.7, body, thump * 0.6), 1.8)


def _links(count: int, gap: float, pitch: float, rise: float) -> Wave:
    """Chain running over a winch. Each link rings `rise` hertz above the last."""
    clinks = (metal(0.06, pitch + rise * index + 130 * (index % 2)) for index in range(count))
    return mix(*(after(index * gap, clink) for index, clink in enumerate(clinks)))


# Menus come first, as they are needed first.
@_cue(peak=0.14)
def click() -> Wave:
    return mix(struck(tone(0.05, 1100, 750)), struck(noise(0.012, 2000, 6000)) * 0.4)


@_cue(peak=0.16)
def select() -> Wave:
    return _notes((14, 19), 0.05, 0.14)


@_cue(peak=0.18)
def deny() -> Wave:
    return _notes((-5, -8), 0.09, 0.16, 0.85)


@_cue(peak=0.32)
def dice_rattle() -> Wave:
    knocks = ((0, 1900), (0.05, 2500), (0.08, 1600), (0.15, 2200), (0.19, 2800), (0.27, 1750), (0.36, 2350))
    return mix(*(after(time, _clack(pitch) * (1 - time)) for time, pitch in knocks))


@_cue(peak=0.38)
def die_land() -> Wave:
    return mix(_clack(1400), struck(tone(0.09, 210, 150)) * 0.6, after(0.06, _clack(1700) * 0.3))


@_cue(peak=0.36)
def die_lost() -> Wave:
    shards = (after(0.03 * index, metal(0.16, pitch) * 0.4) for index, pitch in enumerate((2900, 2300, 1800)))
    return mix(struck(noise(0.08, 1500, 7000)), struck(tone(0.35, 520, 170, 0.5)) * 0.6, *shards)


@_cue(peak=0.3)
def critical() -> Wave:
    return echoed(_notes((19, 24, 28, 31), 0.04, 0.3))


@_cue(peak=0.36)
def push() -> Wave:
    strain = swept(flutter(tone(0.34, 130, 620, 0.8), 32), 0.85)
    return mix(strain * 0.6, after(0.29, mix(_clack(1200), metal(0.3, 780))))


@_cue(peak=0.24)
def step() -> Wave:
    stamp = mix(struck(tone(0.16, 190, 70, 0.7)), struck(noise(0.1, 200, 1400)), metal(0.12, 340) * 0.6)
    return mix(swept(tone(0.06, 420, 600, 0.6)) * 0.08, after(0.03, stamp))


@_cue(peak=0.16)
def treads() -> Wave:
    links = (after(0.02 + index * 0.055, metal(0.05, 520 + 70 * (index % 2)) * 0.3) for index in range(5))
    return mix(swept(flutter(tone(0.34, 85, 100, 0.95), 20)) * 0.5, swept(noise(0.34, 160, 900)), *links)


@_cue(peak=0.2)
def jets() -> Wave:
    return swept(mix(noise(0.45, 300, 2400), tone(0.45, 700, 1100) * 0.05), 0.3)


@_cue(peak=0.45)
def rifle() -> Wave:
    return echoed(_blast(0.22, 230))


@_cue(peak=0.55)
def cannon() -> Wave:
    return echoed(_blast(0.7, 95), 0.12)


@_cue(peak=0.45)
def railgun() -> Wave:
    zap = mix(struck(tone(0.45, 2600, 110, 0.6)) * 0.7, _blast(0.25, 170))
    return echoed(mix(swept(tone(0.08, 700, 2600), 0.9) * 0.2, after(0.06, zap)))


@_cue(peak=0.5)
def scattergun() -> Wave:
    pump = mix(metal(0.06, 700), after(0.08, metal(0.06, 950)))
    return mix(_blast(0.35, 150), struck(noise(0.3, 700, 4500)) * 0.8, after(0.32, pump * 0.25))


@_cue(peak=0.4)
def gatling() -> Wave:
    return mix(*(after(shot * 0.058, _blast(0.11, 220 + 14 * (shot % 3), shot)) for shot in range(8)))


@_cue(peak=0.42)
def flamer() -> Wave:
    return swept(mix(flutter(noise(0.75, 90, 800), 19), noise(0.75, 1500, 5000, 1) * 0.2), 0.18)


@_cue(peak=0.42)
def launcher() -> Wave:
    return mix(_blast(0.15, 140) * 0.7, swept(mix(noise(0.65, 600, 3500), tone(0.65, 350, 950) * 0.1), 0.2))


@_cue(peak=0.45)
def mortar() -> Wave:
    whistle = swept(tone(0.55, 1700, 950), 0.6) * 0.08
    return mix(struck(tone(0.2, 260, 90, 0.4)), _blast(0.25, 100) * 0.5, after(0.15, whistle))


@_cue(peak=0.44)
def harpoon() -> Wave:
    twang = struck(flutter(tone(0.3, 240, 150, 0.8), 38))
    return mix(_blast(0.14, 160), twang * 0.5, after(0.06, _links(11, 0.028, 2100, -60) * 0.25))


@_cue(peak=0.36)
def smoke_pod() -> Wave:
    pop = mix(struck(tone(0.12, 190, 480, 0.3)), struck(noise(0.05, 400, 2500)) * 0.6)
    return mix(pop, after(0.06, swept(flutter(noise(0.5, 2500, 7000), 9), 0.3) * 0.22))


@_cue(peak=0.38)
def sentry() -> Wave:
    shots = (mix(_blast(0.09, 330, shot), struck(tone(0.07, 1900, 700)) * 0.4) for shot in range(3))
    return echoed(mix(*(after(index * 0.05, shot) for index, shot in enumerate(shots))))


@_cue(peak=0.38)
def slash() -> Wave:
    return mix(swept(noise(0.17, 900, 5000), 0.7), after(0.1, metal(0.35, 1750) * 0.45))


@_cue(peak=0.52)
def smash() -> Wave:
    return mix(swept(noise(0.14, 200, 1100), 0.8) * 0.5, after(0.11, mix(_blast(0.3, 90), metal(0.45, 190))))


@_cue(peak=0.48)
def knockback() -> Wave:
    whump = synth.overdriven(struck(tone(0.35, 170, 45, 0.4)), 2.5)
    return mix(whump, struck(noise(0.06, 300, 2000)) * 0.6, swept(noise(0.4, 200, 1200), 0.2) * 0.5)


@_cue(peak=0.34)
def pull() -> Wave:
    winch = swept(flutter(tone(0.55, 110, 210, 0.9), 22), 0.6)
    return mix(metal(0.2, 480), winch * 0.3, after(0.07, _links(10, 0.045, 1100, 55) * 0.55))


@_cue(peak=0.36)
def charge() -> Wave:
    engine = swept(flutter(tone(0.45, 90, 380, 0.9), 30), 0.8)
    return mix(_blast(0.12, 110) * 0.5, engine * 0.5, swept(noise(0.45, 500, 3500), 0.8))


@_cue(peak=0.36)
def pierce() -> Wave:
    punctures = (after(index * 0.07, _clack(2200 - 450 * index) * 0.7) for index in range(3))
    return echoed(
        mix(struck(tone(0.4, 3400, 1300, 0.3)) * 0.6, struck(noise(0.3, 3000, 8000)) * 0.4, *punctures)
    )


@_cue(peak=0.5)
def splash() -> Wave:
    bursts = ((0, 120), (0.06, 190), (0.13, 150), (0.22, 220))
    ripple = (after(time, _blast(0.35, pitch, pitch) * (1 - 2.5 * time)) for time, pitch in bursts)
    return mix(*ripple, swept(flutter(noise(0.6, 2000, 6000), 41), 0.3) * 0.2)


@_cue(peak=0.26)
def smoke() -> Wave:
    return mix(swept(noise(0.9, 2200, 7000), 0.08), swept(noise(0.8, 150, 700, 1), 0.25) * 0.6)


@_cue(peak=0.4)
def fire() -> Wave:
    times = (0.18, 0.27, 0.31, 0.44, 0.53, 0.58, 0.71, 0.82)
    crackle = (after(t, struck(noise(0.015, 1500, 6000, i), 0.0005) * (1 - t)) for i, t in enumerate(times))
    whoomph = swept(mix(noise(0.45, 70, 500), tone(0.45, 60, 130, 0.5) * 0.3), 0.25)
    return mix(whoomph, swept(flutter(noise(0.95, 200, 1300, 1), 13), 0.25) * 0.35, *crackle)


@_cue(peak=0.52)
def demolish() -> Wave:
    stones = ((0.12, 520), (0.21, 760), (0.33, 430), (0.4, 900), (0.52, 610), (0.61, 1050), (0.73, 700))
    falls = (after(t, struck(noise(0.07, pitch, pitch * 2.5, pitch)) * (1 - t)) for t, pitch in stones)
    return mix(_blast(0.3, 85), struck(flutter(noise(1, 60, 450), 17), 0.05), *falls)


@_cue(peak=0.22)
def held_shot() -> Wave:
    servo = swept(flutter(tone(0.2, 380, 720, 0.7), 55))
    return mix(servo * 0.4, after(0.18, _clack(1300) * 0.7), after(0.24, _notes((26, 26), 0.08, 0.1, 0.5)))


@_cue(peak=0.48)
def hit() -> Wave:
    return mix(_blast(0.2, 150), metal(0.32, 410))


@_cue(peak=0.24)
def skid() -> Wave:
    return swept(flutter(noise(0.28, 250, 1800), 34), 0.15)


@_cue(peak=0.5)
def collision() -> Wave:
    return mix(_blast(0.32, 70), metal(0.4, 140), after(0.08, metal(0.2, 520) * 0.35))


@_cue(peak=0.22)
def miss() -> Wave:
    return mix(swept(noise(0.26, 800, 3500), 0.3), swept(tone(0.3, 2100, 800), 0.15) * 0.25)


@_cue(peak=0.4)
def block() -> Wave:
    return mix(_clack(1100), metal(0.55, 660), struck(flutter(tone(0.4, 330, brightness=0.5), 28)) * 0.4)


@_cue(peak=0.56)
def part_wrecked() -> Wave:
    scraps = ((0.04, 310), (0.22, 870), (0.36, 620), (0.46, 1130))
    clatter = (after(time, metal(0.25, pitch) * (0.7 - time)) for time, pitch in scraps)
    return mix(_blast(0.55, 115), struck(flutter(noise(0.5, 2500, 7000), 45)) * 0.35, *clatter)


@_cue(peak=0.66)
def explosion() -> Wave:
    rumble = struck(flutter(noise(1.7, 40, 260), 11), 0.08)
    return mix(_blast(1.1, 75), after(0.13, _blast(0.7, 105, 4) * 0.6), rumble)


@_cue(peak=0.26)
def repair() -> Wave:
    ratchet = (after(index * 0.045, metal(0.04, 1250) * 0.7) for index in range(4))
    return mix(*ratchet, after(0.2, _notes((12, 16, 19), 0.07, 0.35)))


@_cue(peak=0.2)
def jam() -> Wave:
    pitches = (880, 310, 1240, 520, 990, 230)
    chirps = (after(i * 0.07, swept(tone(0.08, pitch, pitch * 0.7, 0.9))) for i, pitch in enumerate(pitches))
    return mix(swept(flutter(noise(0.55, 1200, 5000), 37), 0.2), mix(*chirps) * 0.5)


@_cue(peak=0.18)
def spot() -> Wave:
    return echoed(_notes((24, 24, 31), 0.08, 0.12, 0))


@_cue(peak=0.32)
def new_round() -> Wave:
    return echoed(mix(_blast(0.4, 70) * 0.6, _notes((-12, -5, 0), 0.11, 0.8, 0.8)), 0.13)


@_cue(peak=0.2)
def hand_over() -> Wave:
    return echoed(_notes((7, 12), 0.11, 0.4, 0.45))


@_cue(peak=0.26)
def score() -> Wave:
    return echoed(_notes((16, 19, 24), 0.075, 0.4))


@_cue(peak=0.42)
def arrive() -> Wave:
    """Braking jets, and the landing."""
    descent = swept(mix(noise(0.36, 300, 2600), tone(0.36, 1200, 420) * 0.12), 0.8)
    return mix(descent * 0.6, after(0.33, mix(_blast(0.4, 70), metal(0.25, 180) * 0.5)))


@_cue(peak=0.3)
def escape() -> Wave:
    lift = swept(mix(noise(0.6, 400, 3000), tone(0.6, 380, 1300) * 0.1), 0.3)
    return echoed(mix(lift * 0.4, after(0.1, _notes((7, 12, 19), 0.09, 0.35))))


@_cue(peak=0.28)
def pick_up() -> Wave:
    return mix(metal(0.12, 520), after(0.3, metal(0.1, 760)), after(0.34, _notes((12, 19), 0.07, 0.25) * 0.7))


@_cue(peak=0.38)
def drop() -> Wave:
    thud = mix(struck(tone(0.2, 120, 55)), metal(0.3, 240) * 0.8)
    return mix(thud, after(0.16, thud * 0.35))


@_cue(peak=0.42)
def victory() -> Wave:
    chord = _notes((-12, 0, 7, 12, 16), 0.012, 1.7, 0.75)
    return echoed(mix(_notes((-5, 0, 4, 7, 4, 7), 0.13, 0.3, 0.8), after(0.8, chord * 0.55)), 0.14)


@_cue(peak=0.3)
def defeat() -> Wave:
    chord = _notes((-12, -5, 0), 0.012, 1.5, 0.6)
    return echoed(mix(_notes((7, 3, 2), 0.24, 0.5, 0.6), after(0.75, chord * 0.6)), 0.14)
