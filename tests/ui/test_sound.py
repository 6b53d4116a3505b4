import io
import os
import wave

import numpy as np
import pygame
import pytest

from dicemech.game.ui import music, sound
from dicemech.game.ui.art import cues, rig, synth


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.fixture
def speaker():
    speaker = sound.Sound()
    speaker.wait_until_ready()
    return speaker


@pytest.mark.parametrize("name", cues.cue_names())
def test_a_cue_is_audible_with_headroom_and_no_pop(name):
    with wave.open(io.BytesIO(cues.build(name))) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16) / 32768
    assert 0.1 < abs(samples).max() < 0.7
    assert np.sqrt((samples**2).mean()) > 0.015
    assert abs(samples.mean()) < 0.003
    assert max(abs(samples[0]), abs(samples[-1])) < 0.003


def test_every_look_has_sounds():
    for look in [*rig.looks(), "unheard of"]:
        asked = {sound.attack_cue(look), sound.attack_cue(look, melee=True), sound.move_cue(look)}
        assert asked <= set(cues.cue_names())


def test_a_cue_plays_at_the_set_volume(speaker):
    speaker.volume = 0.5
    assert speaker.play("victory")
    assert pygame.mixer.Channel(1).get_sound().get_volume() == 0.25
    speaker.stop()
    assert not pygame.mixer.get_busy()
    speaker.volume = 0
    assert not speaker.play("explosion")


def test_the_music_outlasts_a_skipped_animation_and_obeys_only_its_own_volume(speaker):
    speaker.volume, speaker.music_volume = 0, 0.5
    speaker.update()
    speaker.stop()
    playing = pygame.mixer.Channel(0).get_sound()
    assert (playing.get_volume(), playing.get_raw()) == (0.25, music.loop())
    speaker.music_volume = 0
    speaker.update()
    assert not pygame.mixer.get_busy()


def music_samples():
    return np.frombuffer(music.loop(), np.int16).reshape(-1, 2) / 32768


def test_the_music_leaves_room_for_the_loudest_cue_and_never_falls_silent():
    samples = music_samples()
    assert abs(samples).max() + 0.7 < 1
    assert abs(samples.mean()) < 0.001
    assert min(np.sqrt((beat**2).mean()) for beat in np.array_split(samples, music.BEATS)) > 0.01


def test_the_music_loops_with_no_seam():
    round_the_seam = np.roll(music_samples(), 100, axis=0)[:200]
    bends = abs(np.diff(round_the_seam, 2, axis=0))
    assert abs(round_the_seam[:100]).max() > 0.005
    assert bends[97:101].max() < 0.001


def test_the_music_is_in_a_minor():
    mono = music_samples().mean(axis=1)
    power, hertz = abs(np.fft.rfft(mono)) ** 2, np.fft.rfftfreq(len(mono), 1 / synth.RATE)
    pitched = (hertz > 60) & (hertz < 4000)
    semitones = np.round(12 * np.log2(hertz[pitched] / 440)).astype(int) % 12
    shares = np.bincount(semitones, power[pitched]) / power[pitched].sum()
    # A short, low note spreads a little into its neighbours.
    assert shares[[0, 2, 3, 5, 7, 8, 10]].min() > 5 * shares[[1, 4, 6, 9, 11]].max()
    assert shares.argmax() == 0


def test_copies_of_a_cue_do_not_stack(speaker, monkeypatch):
    monkeypatch.setattr(sound, "monotonic", iter([10, 10.01, 10.1]).__next__)
    assert [speaker.play("hit") for _ in range(3)] == [True, False, True]


def test_without_a_device_it_is_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    speaker = sound.Sound()
    speaker.wait_until_ready()
    speaker.stop()
    assert not speaker.available
    assert not speaker.play("click")


def test_after_the_device_closes_it_is_silent(speaker):
    assert speaker.play("click")
    pygame.mixer.quit()
    assert not speaker.play("select")


def test_the_audio_library_cannot_complain_to_the_terminal(monkeypatch, capfd):
    def no_sound_card(*_, **__):
        os.write(2, b"ALSA lib: cannot find card\n")
        raise pygame.error

    monkeypatch.setattr(pygame.mixer, "init", no_sound_card)
    assert not sound.Sound().available
    os.write(2, b"later errors are heard")
    assert capfd.readouterr().err == "later errors are heard"
