"""Stocking a dungeon as an adventure: a theme, a hook, three clues and a finale."""
