"""Plays the real app through the events that a mouse and keyboard would send.

driver = Driver(SettingsScene)  # Anything that makes a scene or a route from an App.
driver.click("speed:Fast")
driver.press(pygame.K_TAB, pygame.K_RETURN)
assert driver.shows("Reduced motion")
"""

import random
import time
from contextlib import contextmanager

import pygame

from dicemech.game.ui.app import App
from dicemech.game.ui.scenes.router import scene_for

FRAME = 1 / 60
LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class Driver:
    """A `target` is a widget's id, or a point in logical units."""

    def __init__(self, make_scene, size=(1280, 720)):
        self.app = App(scene_for, size)
        self._batch = None
        self.app.push(make_scene(self.app))
        self.send()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def scene(self):
        return self.app.scene

    @property
    def ui(self):
        return self.scene.ui

    @property
    def ids(self):
        """Every widget of the top scene, even if it is scrolled out of view."""
        return list(dict.fromkeys(region.id for region in self.ui.regions if region.id))

    @property
    def texts(self):
        """The top scene's visible words, with its tooltip and any toasts."""
        return self.ui.texts

    def shows(self, words):
        return any(words in text for text in self.texts)

    def send(self, *events, dt=FRAME):
        if self._batch is not None:
            self._batch += events
            return
        self.app.step(events, dt)
        # Scrolling and hover catch up a frame after the layout changes.
        for _ in range(3):
            if self.app.running and self.ui.unsettled:
                self.app.step([], 0)

    @contextmanager
    def one_frame(self):
        """Deliver everything done inside the block in a single frame."""
        self._batch = []
        yield
        events, self._batch = self._batch, None
        self.send(*events)

    def wait(self, seconds, dt=0.1):
        for _ in range(round(seconds / dt)):
            self.send(dt=dt)

    def run_until(self, done, dt=0.1, most_steps=5000):
        for _ in range(most_steps):
            self.send(dt=dt)
            if done():
                return
            # Idle frames are so quick that they could all pass before an autosave's thread has had its turn.
            if self.app.idle:
                time.sleep(0.001)
        raise AssertionError(f"Still waiting after {most_steps} steps. On screen: {self.texts}")

    def run_until_idle(self, dt=0.1, most_steps=5000):
        self.run_until(lambda: self.app.idle, dt, most_steps)

    def region(self, id):
        found = [region for region in self.ui.regions if region.id == id]
        assert found, f"No widget {id!r} among {self.ids}"
        return found[0]

    def position(self, target):
        """Where it is in the window. A widget that is out of view is wheeled into it first."""
        if not isinstance(target, str):
            return round(target[0] * self.app.scale), round(target[1] * self.app.scale)
        for _ in range(500):
            region = self.region(target)
            if region.shown:
                return region.shown.center
            assert region.scroll_area, f"{target!r} is off screen"
            area = self.region(region.scroll_area)
            self.wheel(area.id, 1 if region.rect.y < area.rect.y else -1)
        raise AssertionError(f"{target!r} cannot be scrolled into view")

    def hover(self, target):
        self.send(_motion(self.position(target)))

    def click(self, target, button=LEFT):
        pos = self.position(target)
        self.send(
            _motion(pos),
            _button(pygame.MOUSEBUTTONDOWN, pos, button),
            _button(pygame.MOUSEBUTTONUP, pos, button),
        )

    def drag(self, start, end, button=LEFT):
        start, end = self.position(start), self.position(end)
        self.send(_motion(start), _button(pygame.MOUSEBUTTONDOWN, start, button))
        self.send(_motion(end), _button(pygame.MOUSEBUTTONUP, end, button))

    def wheel(self, target, notches):
        """Positive is up."""
        self.send(_motion(self.position(target)), pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches))

    def press(self, *keys, mod=0):
        for key in keys:
            self.send(*_keystroke(key, mod))

    def type(self, words):
        """As SDL does: the text comes while its key is down, if there is such a key."""
        events = []
        for letter in words:
            stroke = _keystroke(ord(letter.lower())) if letter.isascii() and letter.isprintable() else []
            events += [*stroke[:1], pygame.Event(pygame.TEXTINPUT, text=letter), *stroke[1:]]
        self.send(*events)

    def tab_to(self, id):
        """Reach a widget by the keyboard alone."""
        for _ in range(len(self.ids) + 1):
            self.press(pygame.K_TAB)
            if self.ui.focus_id == id:
                return
        raise AssertionError(f"Tab never reaches {id!r} among {self.ids}")

    def resize(self, width, height):
        self.app.window.size = (width, height)
        self.send(pygame.Event(pygame.WINDOWSIZECHANGED, x=width, y=height))

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)

    def off_screen(self):
        """The widgets that stick out of the window and cannot be scrolled into it."""
        window = self.app.surface.get_rect()
        fixed = (region for region in self.ui.regions if region.id and not region.scroll_area)
        return [region.id for region in fixed if not window.contains(region.rect)]


def _keystroke(key, mod=0):
    return [pygame.Event(kind, key=key, mod=mod) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def _motion(pos):
    return pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))


def _button(kind, pos, button):
    return pygame.Event(kind, pos=pos, button=button)


STEERING_KEYS = [
    *(pygame.K_TAB, pygame.K_RETURN, pygame.K_SPACE, pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_DELETE),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END),
    *(pygame.K_PAGEUP, pygame.K_PAGEDOWN),
]
OTHER_KEYS = [*map(ord, "abcdefghijklmnopqrstuvwxyz0123456789+-=[],./"), pygame.K_F1, pygame.K_F5]
AWKWARD_WORDS = ["Żółć é", "Железо", "<b>x</b>", "[red]", "=1+1", "\0\t\n", "../..", "W" * 80, "\u200b", "🎲"]
WINDOW_SIZES = [(960, 540), (1280, 720), (1366, 768), (1000, 1100), (1920, 800), (1920, 1080)]


def storm(driver, seed, steps, restart=None):
    """Random clicks, drags, keys, typing and resizes. Returns the types of the scenes that it reached.

    If the app quits, `restart(app)` makes the scene to go on with; without it the storm ends there.
    """
    rng = random.Random(seed)
    reached = set()

    def anywhere():
        return rng.uniform(0, driver.ui.screen.w), rng.uniform(0, driver.ui.screen.h)

    def some_widget():
        ids = [region.id for region in driver.ui.regions if region.id and region.shown]
        return rng.choice(ids) if ids else anywhere()

    def burst():
        with driver.one_frame():
            for _ in range(4):
                driver.click(anywhere())
                driver.press(rng.choice(STEERING_KEYS))

    weights = {
        lambda: driver.click(some_widget()): 30,
        lambda: driver.click(anywhere(), rng.choice([LEFT, LEFT, MIDDLE, RIGHT])): 15,
        lambda: driver.hover(anywhere()): 8,
        lambda: driver.drag(some_widget(), anywhere(), rng.choice([LEFT, MIDDLE, RIGHT])): 5,
        lambda: driver.wheel(anywhere(), rng.randint(-4, 4)): 5,
        lambda: driver.press(rng.choice(STEERING_KEYS), mod=rng.choice([0, 0, pygame.KMOD_LSHIFT])): 25,
        lambda: driver.press(rng.choice(OTHER_KEYS), mod=rng.choice([0, 0, pygame.KMOD_LCTRL])): 10,
        lambda: driver.send(pygame.Event(pygame.TEXTINPUT, text=rng.choice(AWKWARD_WORDS))): 5,
        lambda: driver.resize(*rng.choice(WINDOW_SIZES)): 2,
        lambda: driver.wait(0.5, dt=0.25): 4,
        burst: 3,
    }
    for action in rng.choices(list(weights), list(weights.values()), k=steps):
        reached.add(type(driver.scene))
        action()
        if not driver.app.running:
            if restart is None:
                break
            driver.app.push(restart(driver.app))
            driver.send()
    return reached
