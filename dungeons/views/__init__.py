"""The pages. A dungeon is reached by its options, from a history, or through a share link."""
