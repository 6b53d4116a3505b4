"""Solving an integer program with SciPy's HiGHS.

This is for a worker process of its own, since HiGHS now and then prints whatever it is told.
"""

import os
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dicemech.game.worker.watch import Watch

Numbers = NDArray[np.float64]

_GAP = 0.01  # how far from the cheapest an answer may be
_NODES = 500  # a limit on time would make the answer depend on the machine


def cheapest(costs: Numbers, most: Numbers, rows: Numbers, least: Numbers, rough: bool, _: Watch) -> Numbers:
    """Whole unknowns from 0 to `most`, with `rows @ unknowns >= least`. `rough` rounds a quick answer."""
    from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import

    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    result = milp(
        costs,
        integrality=np.isfinite(most) & (not rough),
        bounds=Bounds(0, most),
        constraints=LinearConstraint(rows, lb=least),
        options={"node_limit": _NODES, "mip_rel_gap": _GAP},
    )
    return np.zeros(len(costs)) if result.x is None else np.rint(result.x)
