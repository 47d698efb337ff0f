"""AD&D dungeons by the Dungeon Masters Guide's Appendix A."""
