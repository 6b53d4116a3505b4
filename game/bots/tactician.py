from .brawler import Brawler


class Tactician(Brawler):
    """Being written."""
