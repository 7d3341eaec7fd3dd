"""What a tool's author imports."""

from righto_tools.kit.change import Change, Edit, Notice, Task
from righto_tools.kit.clock import Clock
from righto_tools.kit.me import Me, Shelf
from righto_tools.kit.paging import paged
from righto_tools.kit.person import Allowance, Preferences, Profile, Undelivered
from righto_tools.kit.record import Item, Record
from righto_tools.kit.refusal import NotFound, Refusal, Unavailable
from righto_tools.kit.registry import Registry
from righto_tools.kit.reply import Button, Call, File, Link, Reply, Row, button
from righto_tools.kit.scene import Scene, Source, Target, Workspace
from righto_tools.kit.sentence import Sentence
from righto_tools.kit.tool import AS_SAID, HIDDEN, IfAsked, Tool, tool
from righto_tools.kit.web import Web

__all__ = [
    "AS_SAID",
    "HIDDEN",
    "Allowance",
    "Button",
    "Call",
    "Change",
    "Clock",
    "Edit",
    "File",
    "IfAsked",
    "Item",
    "Link",
    "Me",
    "NotFound",
    "Notice",
    "Preferences",
    "Profile",
    "Record",
    "Refusal",
    "Registry",
    "Reply",
    "Row",
    "Scene",
    "Sentence",
    "Shelf",
    "Source",
    "Target",
    "Task",
    "Tool",
    "Unavailable",
    "Undelivered",
    "Web",
    "Workspace",
    "button",
    "paged",
    "tool",
]
