"""The curators' pages in the admin."""
