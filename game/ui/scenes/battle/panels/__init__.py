"""What the deck under the board shows: one panel for each kind of decision."""
