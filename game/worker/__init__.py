"""A process for users' bots to run in, which the lab and the window can afford to lose."""
