"""What a weapon can do besides its damage: one module each, found by being here."""
