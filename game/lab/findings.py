"""What a command can find. Each is its `--json` document, and its folder's summary.json."""

from .against_field import AgainstField
from .compare import Comparison
from .free_for_all import FreeForAll
from .health import Health
from .league import League
from .prices import Prices
from .rerun import Rerun
from .search.findings import Search
from .sim import Summary
from .survey import Survey
from .sweep import Sweep
from .tune.findings import Tune

Findings = (
    Summary
    | FreeForAll
    | League
    | Sweep
    | Survey
    | Prices
    | Health
    | Rerun
    | AgainstField
    | Comparison
    | Search
    | Tune
)
