"""The Django project: settings, root URLs, accounts and hosting commands."""
