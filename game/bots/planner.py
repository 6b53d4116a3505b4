from .brawler import Brawler


class Planner(Brawler):
    """Being written."""
