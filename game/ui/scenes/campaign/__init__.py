"""A campaign's screens. `browser` starts or reopens one, and `scene` shows whatever comes next in it."""

from .browser import CampaignsScene
from .scene import CampaignScene

__all__ = ["CampaignScene", "CampaignsScene"]
