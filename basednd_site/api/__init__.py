"""The root of the JSON API, and what all of its routes share."""
