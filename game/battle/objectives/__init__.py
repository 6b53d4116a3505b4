"""The ways to win: one module each, found by being here."""
