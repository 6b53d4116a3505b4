"""The shipped Tiled maps and their tilesets."""
