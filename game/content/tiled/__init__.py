"""Tiled maps, read as people really save them."""
