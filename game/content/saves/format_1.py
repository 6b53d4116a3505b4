"""Upgrades what format 1 stored to format 2, as plain JSON. Both ends are fixed, so this never changes."""

from typing import Any

from .format_1_frames import Frames, Json
from .format_1_state import format_1_state

_MALFORMED = (LookupError, TypeError, AttributeError, StopIteration)


def upgrade_record(record: Json) -> Json:
    """Raises ValueError."""
    try:
        if record["mechanics"] != 1:
            raise ValueError("format 1 had only the first mechanics")
        record = upgrade_values(record)
        frames = Frames(record)
        steps = [step | {"changes": frames.changes_in(step)} for step in record["steps"]]
        entities = frames.entities()
        if upgrade_values(format_1_state(entities)) != record["snapshot"]:
            raise ValueError("the stored state is not the one that the steps lead to")
        return {
            "setup": record["setup"],
            "seed": record["seed"],
            "steps": steps,
            "snapshot": {"entities": entities},
        }
    except _MALFORMED as error:
        raise ValueError(f"it is not laid out as format 1 was ({error!r})") from None


def upgrade_values(value: Any) -> Any:
    """A copy in which every part, ruleset, attack and event has its format 2 fields."""
    if isinstance(value, list):
        return [upgrade_values(each) for each in value]
    if not isinstance(value, dict):
        return value
    value = {key: upgrade_values(each) for key, each in value.items()}
    if "blast" in value and "attacker" in value:
        value["aimed"] = not value.pop("blast")
    elif "blast" in value:
        value["effects"] = [{"type": "blast"}] if value.pop("blast") else []
    elif "points_to_win" in value:
        value["objectives"] = [{"type": "elimination"}, {"type": "zone"}]
    elif value.get("event") == "ZoneCounted":
        value |= {"event": "Scored", "objective": "zone"}
    return value
