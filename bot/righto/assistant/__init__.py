"""What a person can do, whatever the front end: say, command and press."""

from righto.assistant.assistant import Assistant
from righto.assistant.people import Front, People

__all__ = ["Assistant", "Front", "People"]
