"""Files in, frozen values out."""
