"""What users save: scrolls here, and whatever other apps register as a kind of entry."""
