"""Format 1 stored no frames. This reads them off its events, and asks nothing of today's rules."""

from typing import Any

from dicemech.rules import Chain

Json = dict[str, Any]

SLOTS = "core", "left_arm", "right_arm", "mobility", "extra_1", "extra_2"
_STATS = "str", "dex", "wil"
_BATTLE = 0


class Frames:
    """Give it each step in turn."""

    def __init__(self, record: Json) -> None:
        self._record = record
        sides = record["setup"]["sides"]
        fielded = [(number, design) for number, side in enumerate(sides) for design in side["squad"]["mechs"]]
        self._sides = {mech: side for mech, (side, _) in enumerate(fielded, 1)}
        self._designs = {mech: design for mech, (_, design) in enumerate(fielded, 1)}
        self._held: dict[int, dict[str, Json]] = {}
        self._changes: list[list[Any]] = []
        self._told = 0
        self._pending: Json | None = None
        self._passing = False  # whether the turn goes to the next side when this step ends

    def entities(self) -> dict[str, list[Json]]:
        return {
            str(entity): [held[name] for name in sorted(held)] for entity, held in sorted(self._held.items())
        }

    def changes_in(self, step: Json) -> list[list[Any]]:
        self._changes, self._told, self._passing = [], 0, False
        if self._held:
            self._act(step["action"])
        else:
            self._open()
        for event in step["events"]:
            self._follow_turn(event)
            self._follow_attack(event)
            self._follow_mech(event)
            self._told += 1
        if self._passing:
            self._pass_turn()
        if self._pending:
            tasks = [{"type": "push_or_hold", "pushable": self._pending}]
            self._add(_BATTLE, "agenda", tasks=tasks, side=self._get(_BATTLE, "turn", "side"))
        else:
            self._remove(_BATTLE, "agenda")
        return self._changes

    def _get(self, entity: int, name: str, field: str, absent: Any = None) -> Any:
        return self._held[entity].get(name, {}).get(field, absent)

    def _add(self, entity: int, name: str, /, **fields: object) -> None:
        held = self._held.setdefault(entity, {})
        component = held.get(name, {"type": name}) | fields
        if component != held.get(name):
            held[name] = component
            self._changes.append([self._told, entity, component])

    def _remove(self, entity: int, *names: str) -> None:
        for name in names:
            if self._held[entity].pop(name, None):
                self._changes.append([self._told, entity, {"type": "removed", "component": name}])

    def _append(self, entity: int, name: str, field: str, value: object) -> None:
        self._add(entity, name, **{field: [*self._get(entity, name, field, []), value]})

    def _spawn(self) -> int:
        entity = max(self._held) + 1
        self._add(_BATTLE, "last_entity", id=entity)
        return entity

    def _open(self) -> None:
        record, setup = self._record, self._record["setup"]
        self._add(_BATTLE, "round", number=0, order=[])
        self._add(_BATTLE, "turn", side=0, active=None)
        self._add(_BATTLE, "points", by_side=[0] * len(setup["sides"]))
        # A mech began where its first move did, or else where it still is.
        cells = {mech: each["position"]["cell"] for mech, each in enumerate(record["snapshot"]["mechs"], 1)}
        moves = [event for step in record["steps"] for event in step["events"] if event["event"] == "Moved"]
        cells |= {move["mech"]: move["path"][0] for move in reversed(moves)}
        for mech, design in self._designs.items():
            self._add(mech, "allegiance", side=self._sides[mech], team=self._sides[mech])
            self._add(mech, "position", cell=cells[mech])
            room = len(Chain(design["core"]["chain"])) if setup["ruleset"]["items"] else 0
            items = list(range(min(len(design["items"]), room)))
            self._add(mech, "cockpit", stats=design["pilot"]["stats"], items=items)
            for slot, part in zip(
                SLOTS, [*(design[slot] for slot in SLOTS[:4]), *design["extras"]], strict=False
            ):
                self._add(mech, slot, chain=part["chain"], usage=part["usage"])
        self._add(_BATTLE, "last_entity", id=len(self._designs))
        if setup["board"]["zone"]:
            self._add(self._spawn(), "region", name="zone", cells=setup["board"]["zone"])

    def _act(self, action: Json) -> None:
        mech = self._get(_BATTLE, "turn", "active")
        match action:
            case {"do": "move", "dash": True}:
                self._remove(mech, "dash")
                self._add(mech, "dashed")
            case {"do": "move"}:
                self._add(mech, "moved")
            case {"do": "attack" | "guard" | "spot", "slot": slot}:
                self._append(mech, "acted", "slots", slot)
            case {"do": "repair" | "stunt"}:
                self._append(mech, "acted", "slots", "core")

    def _follow_turn(self, event: Json) -> None:
        match event:
            case {"event": "RoundBegan", "round": number, "order": order}:
                for mech in self._designs:
                    self._remove(mech, "activated")
                self._add(_BATTLE, "round", number=number, order=order)
                self._add(_BATTLE, "turn", side=order[0], active=None)
                self._passing = False
            case {"event": "Activated", "mech": mech}:
                self._add(_BATTLE, "turn", active=mech)
                self._remove(mech, "exposed", "guarding")
                self._add(mech, "activated")
                self._end_spotting(mech)
            case {"event": "ActivationEnded", "mech": mech}:
                self._add(_BATTLE, "turn", active=None)
                self._remove(mech, "activation_jammed", "moved", "dashed", "dash", "overdrive", "acted")
                self._passing = True
            case {"event": "Conceded", "side": side}:
                self._passing = side == self._get(_BATTLE, "turn", "side")
            case {"event": "Scored", "points": points}:
                self._add(_BATTLE, "points", by_side=points)
            case {"event": "BattleEnded", "outcome": outcome}:
                self._add(_BATTLE, "turn", active=None)
                self._add(_BATTLE, "ended", outcome=outcome)
                self._passing, self._pending = False, None

    def _follow_attack(self, event: Json) -> None:
        pending = self._pending
        match event:
            case {"event": "AttackRolled", "plan": plan, "aim": aim, "roll": roll}:
                self._remove(plan["attacker"], "attack_jammed")
                self._pending = {"plan": plan, "aim": aim, "roll": roll, "chain": plan["chain"]}
            case {"event": "Pushed", "mech": mech, "slot": slot, "left": left, "roll": roll} if pending:
                self._add(mech, slot, chain=left)
                self._pending = pending | {"roll": roll, "chain": left}
            case {"event": "Hit", "attacker": mech, "aim": aim}:
                if aim and self._get(mech, "overdrive", "bonus"):
                    self._remove(mech, "overdrive")
                self._pending = None
            case {"event": "Missed" | "Contested"}:
                self._pending = None
            case {"event": "MechOut", "mech": mech}:
                if pending and mech in (pending["plan"]["attacker"], pending["plan"]["target"]):
                    self._pending = None

    def _follow_mech(self, event: Json) -> None:
        mech = event.get("mech", _BATTLE)
        match event:
            case {"event": "Moved", "path": path}:
                self._add(mech, "position", cell=path[-1])
            case {"event": "Harmed", "slot": slot, "harm": {"left": chain}} | {
                "event": "Repaired",
                "slot": slot,
                "chain": chain,
            }:
                self._add(mech, slot, chain=chain)
            case {"event": "UsageRolled", "slot": slot, "usage": {"left": left}}:
                self._add(mech, slot, usage=left)
            case {"event": "PartWrecked", "slot": slot}:
                self._end_spotting(mech, slot)
            case {"event": "Breached" | "Exposed" as name}:
                self._add(mech, name.lower())
            case {"event": "MechOut", "cell": cell}:
                self._put_out(mech, cell)
            case {"event": "ItemLost", "item": name, "cause": cause}:
                carried, items = self._get(mech, "cockpit", "items"), self._designs[mech]["items"]
                named = [place for place in carried if items[place]["name"] == name]
                lost = named[0 if cause == "broken" else -1]
                self._add(mech, "cockpit", items=[place for place in carried if place != lost])
            case {"event": "Squeezed", "stat": stat, "squeeze": {"left": {"die": die}}}:
                stats = list(self._get(mech, "cockpit", "stats"))
                stats[_STATS.index(stat)] = die
                self._add(mech, "cockpit", stats=stats)
            case {"event": "Guarded", "slot": slot, "ally": ally}:
                self._append(mech, "guarding", "allies", [slot, ally])
            case {"event": "Spotted", "slot": slot, "target": target}:
                self._append(target, "spotted", "by", [mech, slot])
            case {"event": "Overdriven", "bonus": bonus}:
                self._add(mech, "overdrive", bonus=bonus)
            case {"event": "DashReadied", "points": points}:
                self._add(mech, "dash", points=points)
            case {"event": "Jammed", "target": target, "lasts": lasts}:
                self._add(target, f"{lasts}_jammed")

    def _put_out(self, mech: int, cell: int) -> None:
        self._end_spotting(mech)
        self._remove(mech, "spotted")
        self._add(mech, "out")
        wreck = self._spawn()
        self._add(wreck, "wreck", mech=mech)
        self._add(wreck, "terrain_change", terrain="cover")
        self._add(wreck, "position", cell=cell)

    def _end_spotting(self, spotter: int, slot: str | None = None) -> None:
        for mech in self._designs:
            spots = self._get(mech, "spotted", "by", [])
            if kept := [spot for spot in spots if spot[0] != spotter or slot not in (None, spot[1])]:
                self._add(mech, "spotted", by=kept)
            else:
                self._remove(mech, "spotted")

    def _pass_turn(self) -> None:
        order = self._get(_BATTLE, "round", "order")
        after = order.index(self._get(_BATTLE, "turn", "side")) + 1
        waiting = {
            side for mech, side in self._sides.items() if not {"out", "activated"} & set(self._held[mech])
        }
        self._add(
            _BATTLE, "turn", side=next(side for side in order[after:] + order[:after] if side in waiting)
        )
