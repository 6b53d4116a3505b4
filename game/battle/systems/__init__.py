"""Each system applies one group of rules to the mechs' components."""
