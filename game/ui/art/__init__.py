"""Sprites, dice, icons and effects, drawn at any size."""
