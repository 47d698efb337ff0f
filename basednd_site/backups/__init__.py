"""Backups that restore into either database, in this release and every later one.

A backup is a ZIP file. `manifest.json` gives the format, the migrations that had been applied,
and each table's columns and row count. `tables/<name>.jsonl` holds one JSON array for each row.
"""
