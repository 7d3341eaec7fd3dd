"""What a person can do, whatever the front end: say, command and press."""

from righto.assistant.assistant import TOO_FAST, Assistant
from righto.assistant.people import Front, People

__all__ = ["TOO_FAST", "Assistant", "Front", "People"]
