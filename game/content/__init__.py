"""Files in, frozen values out. `library.Library` is the way in."""
