from dataclasses import asdict
from pathlib import Path

from dicemech.game.bots import weights
from tests import fit_weights


def test_a_fit_moves_every_fitted_weight_within_its_bounds_and_is_written_as_source():
    fitted = fit_weights.fit(map, generations=1, seed=1, candidates=4, setups=2)
    old, new = asdict(weights.WEIGHTS), asdict(fitted)
    changed = {name for name in old if old[name] != new[name]}
    assert changed <= set(fit_weights.KINDS)
    assert len(changed) > 0.9 * len(fit_weights.KINDS)
    assert all(0 < new[name] < 1 for name, kind in fit_weights.KINDS.items() if kind == "share")

    written = {"__name__": weights.__name__}
    exec(fit_weights.rewritten(Path(weights.__file__).read_text("utf-8"), fitted), written)
    assert asdict(written["WEIGHTS"]) == new


def test_a_fit_of_some_weights_leaves_the_others():
    names = ["stunt_risk", "dislodging"]
    fitted = fit_weights.fit(map, generations=1, seed=1, candidates=4, setups=1, names=names)
    old, new = asdict(weights.WEIGHTS), asdict(fitted)
    assert {name for name in old if old[name] != new[name]} == set(names)
