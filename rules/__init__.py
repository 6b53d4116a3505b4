"""The dice system."""
