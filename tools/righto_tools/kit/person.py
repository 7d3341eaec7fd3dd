"""The records that Righto itself keeps about a person."""

from datetime import datetime, time
from typing import Literal

from righto_tools.kit.record import Item, Record


class Profile(Record):
    """What the front end knows about the person, as of `checked`."""

    kind = "profile"

    key: str = "me"
    name: str = ""
    zone: str = "UTC"
    locale: str = "en-US"
    active: bool = True
    outsider: bool = False
    has_home: bool = False
    checked: float = 0


class Preferences(Record):
    """What the person chose. Where they chose nothing, the profile decides."""

    kind = "preferences"
    noun = "setting"

    key: str = "me"
    home_town: str = ""
    units: Literal["metric", "imperial"] | None = None
    zone: str = ""
    default_time: time = time(9)
    quiet_hours: tuple[time, time] | None = None


class Allowance(Record):
    """Always allow, for the tool that its key names."""

    kind = "allowance"


class Undelivered(Item):
    """A message that could not be delivered, kept for its owner."""

    kind = "undelivered"
    noun = "undelivered message"

    at: datetime
    cause: str
