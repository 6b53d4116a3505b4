"""A campaign's save as bytes, and whether one that was read makes sense."""

import hashlib
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from dicemech.game.battle.setup import Side
from dicemech.game.battle.tagged import decode_value, encode_value
from dicemech.game.content.file_type import expecting
from dicemech.game.content.saves.checks import check_setup
from dicemech.game.content.saves.file import MAX_PATH
from dicemech.game.content.saves.value_checks import check_texts, require
from dicemech.game.content.squad_checks import defects, part_defects, perk_defects
from dicemech.game.content.text import decode_text
from dicemech.game.errors import InputError
from dicemech.game.limits import MAX_CAMPAIGN_SAVE_BYTES, MAX_DEFINITIONS, MAX_SALVAGE, MAX_TEXT

from .definition import Campaign
from .force import Force
from .progress import Progress

KIND: Final = "dicemech campaign"
FORMAT = 1


class _Header(Struct):
    kind: str = ""
    format: int = 0


class _File(_Header, kw_only=True):
    checksum: str
    progress: dict[str, Any]


def _checksum(plain: object) -> str:
    return hashlib.sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()


def encode_progress(progress: Progress) -> bytes:
    plain = msgspec.to_builtins(progress, enc_hook=encode_value, str_keys=True)
    return msgspec.json.encode(_File(KIND, FORMAT, checksum=_checksum(plain), progress=plain))


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise InputError(f"{path}: there is no such file")
        if path.stat().st_size > MAX_CAMPAIGN_SAVE_BYTES:
            most = MAX_CAMPAIGN_SAVE_BYTES // 2**20
            raise InputError(f"{path}: a campaign's save is at most {most} MB, and this is larger")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None


def decode_progress(data: bytes, path: Path) -> Progress:
    """Raises InputError, which names the path."""
    newer = InputError(f"{path}: this campaign is from a newer Dicemech: update the game to open it")
    with expecting("campaign save", path):
        try:
            text = decode_text(data)
            header = msgspec.json.decode(text, type=_Header)
            if header.kind != KIND:
                raise InputError(f"{path}: this is not the save of a Dicemech campaign")
            if header.format > FORMAT:
                raise newer
            require(header.format >= 1, "it has no version")
            file = msgspec.json.decode(text, type=_File)
            require(file.checksum == _checksum(file.progress), "it has changed since it was written")
            try:
                progress = msgspec.convert(file.progress, Progress, dec_hook=decode_value, str_keys=True)
            except msgspec.ValidationError:
                # It is as it was written, so it names something that came after this game.
                raise newer from None
            _check(progress)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: the campaign's save is damaged: {str(error)[:MAX_TEXT]}") from None
    return progress


def _check(progress: Progress) -> None:
    campaign = progress.campaign
    _check_campaign(campaign)
    check_texts(*(player.name for player in progress.players))
    check_texts(*(player.seat for player in progress.players), longest=MAX_PATH)
    require(len(progress.results) <= len(campaign.stages), "it has more results than stages")
    picks = [*(result.option for result in progress.results), progress.picked or 0]
    for stage, pick in zip(campaign.stages, picks, strict=False):
        require(pick < len(stage.options), "it picks a battle that its stage lacks")
    require(progress.results or progress.phase == "battle", "it does not begin with a battle")
    require(
        progress.phase != "pick" or not any(each.ready for each in progress.forces),
        "a side is ready too soon",
    )
    for result in progress.results:
        require(set(result.order) == {0, 1}, "a side fought itself")
    for force in progress.forces:
        _check_force(force, campaign)


def _check_campaign(campaign: Campaign) -> None:
    check_texts(campaign.name, campaign.briefing, *campaign.sides, *(stage.name for stage in campaign.stages))
    for option in (option for stage in campaign.stages for option in stage.options):
        require(option.setup.scenario and len(option.setup.sides) == 2, "a battle is no scenario for two")
        check_texts(option.map, longest=MAX_PATH)
        check_setup(option.setup)
    require(len(campaign.abilities) <= MAX_DEFINITIONS, "it has too many abilities")
    found = [defect for squad in campaign.squads for defect in defects(squad)]
    found += [defect for design in campaign.market for defect in defects(design)]
    found += [defect for ability in campaign.abilities for defect in perk_defects(ability)]
    require(not found, "".join(found[:1]))


def _check_force(force: Force, campaign: Campaign) -> None:
    require(len(force.salvage) <= MAX_SALVAGE, "it has too much salvage")
    for salvage in force.salvage:
        sound = salvage.chain and not salvage.part.chain.lost_from(salvage.chain)
        require(sound and not any(part_defects(salvage.part)), "it has impossible salvage")
    for mech in force.mechs:
        require(len(mech.left) == len(mech.design.parts), "a mech does not have dice for each part")
        for part, chain in zip(mech.design.parts.values(), mech.left, strict=True):
            require(not part.chain.lost_from(chain), "a part has dice that it was not built with")
    require(len(force.mechs) <= campaign.most_mechs, "a force is too large for a map")
    setup = campaign.stages[0].options[0].setup
    own = Side(force.name, force.squad, team=setup.sides[0].team, damage=force.damage)
    check_setup(replace(setup, sides=(own, setup.sides[1])))
