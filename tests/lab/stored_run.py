"""A run that was stopped half way. Run this as a module to write the stored one of today's format."""

from contextlib import suppress
from pathlib import Path

from dicemech.game.lab.batch import Arena, Batch
from dicemech.game.lab.folder import LOCK, open_run
from dicemech.game.lab.plan import FORMAT, Plan
from dicemech.game.lab.runner import run
from dicemech.game.lab.workers import Workers
from tests.content.battles import drawn_setup

STORED = Path(__file__).parent / "stored"


def small_plan():
    """It owes nothing to the shipped content or bots, so tuning them leaves it as it is."""
    setup, bot = drawn_setup(), "py:tests.lab.bots.Steady"
    a, b = (side.squad for side in setup.sides)
    sides = {"a": a, "b": b, "bot_a": bot, "bot_b": bot}
    batch = Batch(ruleset=setup.ruleset, arena=Arena(setup.board), games=4, seed=1, detail="choices", **sides)
    return Plan(command="sim", batches=(batch,))


def _stop_after_a_pair(games):
    if games:
        raise KeyboardInterrupt


if __name__ == "__main__":
    path, plan = STORED / f"format-{FORMAT}", small_plan()
    path.mkdir()  # a stored run is never made again
    with suppress(KeyboardInterrupt), open_run(path, plan, Workers()) as folder:
        run(plan, Workers(), folder, _stop_after_a_pair)
    (path / LOCK).unlink(missing_ok=True)
