"""A strict Slack on loopback, and people to talk through it."""

from tests.fakes.slack.server import FakeSlack

__all__ = ["FakeSlack"]
