"""Righto: a personal assistant for everyone in a Slack workspace."""
