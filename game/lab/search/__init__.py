"""`balance search`: looking through all that the hangar can build, for the strongest squads."""
