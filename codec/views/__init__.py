"""The encode and decode pages."""
