"""Importing and exporting catalogue files: spells.db, CSV and workbooks."""
