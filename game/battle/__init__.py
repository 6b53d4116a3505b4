"""The engine: it offers legal actions, applies one, and returns events."""
