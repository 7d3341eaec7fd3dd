"""The Slack front end: events in, replies rendered out."""
