"""Players that choose among a battle's legal actions."""
