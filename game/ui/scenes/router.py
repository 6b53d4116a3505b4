"""The scene for each route. Each is imported when first wanted, so that the title opens quickly."""

from functools import partial
from typing import assert_never

from dicemech.game.ui import routes
from dicemech.game.ui.app import App
from dicemech.game.ui.scene import Scene


def scene_for(app: App, route: routes.Route) -> Scene:
    match route:
        case routes.Title(opening):
            from .title import TitleScene

            return TitleScene(app, opening=opening)
        case routes.Fight(save, deploy):
            from ..session import Session
            from .battle import BattleScene

            return BattleScene(app, Session.resume(save, partial(app.toast, tone="danger"), deploy=deploy))
        case routes.Results(save, standing):
            from .results import ResultsScene

            return ResultsScene(app, save, standing)
        case routes.Replay(save, step, playing):
            from .replay import ReplayScene

            return ReplayScene(app, save, step=step, playing=playing)
        case routes.Tutorial():
            from .tutorial import TutorialScene

            return TutorialScene(app)
        case routes.Lessons():
            from .tutorial import LessonListScene

            return LessonListScene(app)
        case routes.Lesson(id, hinted):
            from .tutorial import LessonScene

            return LessonScene(app, id, hinted)
        case routes.CustomBattle(squad):
            from .setup import SetupScene

            return SetupScene(app, squad)
        case routes.Scenarios(after):
            from .scenarios import ScenariosScene

            return ScenariosScene(app, after)
        case routes.Campaigns():
            from .campaign import CampaignsScene

            return CampaignsScene(app)
        case routes.Campaign(file):
            from .campaign import CampaignScene

            return CampaignScene(app, file)
        case routes.Hangar(library, on_field, entry):
            from .hangar import HangarScene

            return HangarScene(app, library, on_field, entry)
        case routes.SaveAs(save):
            from .saves import SaveScene

            return SaveScene(app, save)
        case routes.Load(replays):
            from .saves import LoadScene

            return LoadScene(app, replays)
        case routes.Packs():
            from .packs import PacksScene

            return PacksScene(app)
        case routes.AddPack(source):
            from .packs import AddPackScene

            return AddPackScene(app, source)
        case routes.Rules(ruleset):
            from .reference import ReferenceScene

            return ReferenceScene(app, ruleset)
        case routes.Settings():
            from .settings import SettingsScene

            return SettingsScene(app)
        case routes.Credits():
            from .credits import CreditsScene

            return CreditsScene(app)
        case _:
            assert_never(route)
