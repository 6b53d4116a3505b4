"""`balance tune`: searching and repricing in turn, until no squad is too strong."""
