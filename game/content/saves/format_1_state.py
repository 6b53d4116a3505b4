"""A state as format 1 laid it out. Its digests, which its run folders hold, were hashes of this."""

import hashlib

import msgspec

from dicemech.game.battle.snapshot import Snapshot
from dicemech.game.battle.tagged import encode_value

from .format_1_frames import SLOTS, Json

_PLAN = (
    *("attacker", "slot", "target", "chain", "die", "advantages", "impairments", "item", "helper", "contest"),
    *(
        "melee",
        "blast",
        "weapon_dice",
        "exposed_dice",
        "cover_dice",
        "critical_dice",
        "glancing_dice",
        "bonus",
    ),
)
_FLAGS = "out", "breached", "activated", "exposed", "attack_jammed", "activation_jammed"


def format_1_digest(snapshot: Snapshot) -> str:
    entities = msgspec.to_builtins(snapshot.entities, enc_hook=encode_value)
    return hashlib.sha256(msgspec.json.encode(format_1_state(entities))).hexdigest()


def format_1_state(entities: dict[str, list[Json]]) -> Json:
    """The order of the keys is part of the digest."""
    battle, *others = ({component["type"]: component for component in held} for held in entities.values())
    pending = battle["agenda"]["tasks"][-1]["pushable"] if "agenda" in battle else None
    if pending:
        plan = pending["plan"] | {"blast": not pending["plan"]["aimed"]}
        pending = pending | {"plan": {key: plan[key] for key in _PLAN}}
    turn = {
        "points": battle["points"]["by_side"],
        "round": battle["round"]["number"],
        "order": battle["round"]["order"],
        "side": battle["turn"]["side"],
        "active": battle["turn"]["active"],
        "pending": pending,
        "wrecks": [held["position"]["cell"] for held in others if "wreck" in held],
        "outcome": battle.get("ended", {}).get("outcome"),
    }
    return {"turn": turn, "mechs": [_mech(held) for held in others if "cockpit" in held]}


def _mech(held: dict[str, Json]) -> Json:
    acted, guarding = held.get("acted", {}).get("slots", []), dict(held.get("guarding", {}).get("allies", []))
    parts = [
        {
            "slot": slot,
            "chain": held[slot]["chain"],
            "usage": held[slot]["usage"],
            "acted": slot in acted,
            "guarding": guarding.get(slot),
        }
        for slot in SLOTS
        if slot in held
    ]
    return {
        "position": {"cell": held["position"]["cell"]},
        "parts": parts,
        "cockpit": {"stats": held["cockpit"]["stats"], "items": held["cockpit"]["items"]},
        "status": {
            **{flag: flag in held for flag in _FLAGS},
            "spotted_by": held.get("spotted", {}).get("by", []),
            "moved": "moved" in held,
            "dashed": "dashed" in held,
            "dash": held.get("dash", {}).get("points", 0),
            "overdrive": held.get("overdrive", {}).get("bonus", 0),
        },
    }
