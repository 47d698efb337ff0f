"""The spell catalogue: names, levels and translations."""
