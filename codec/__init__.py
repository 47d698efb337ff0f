"""Spell scrolls."""
