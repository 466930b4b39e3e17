"""The commands that advise a player or a setter: check, hint and explain."""
