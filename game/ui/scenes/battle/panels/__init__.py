"""What the action bar under the board shows: one panel for each kind of decision."""
