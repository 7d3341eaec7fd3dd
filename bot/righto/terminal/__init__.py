"""The terminal front end: the same assistant, with no Slack."""
