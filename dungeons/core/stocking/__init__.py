"""Monsters and treasure for the places that the layout says are occupied."""
