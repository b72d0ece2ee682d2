"""The cost of every command, through each interface."""
