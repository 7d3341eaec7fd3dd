"""Scenes and steps for conversations with a small model."""

from tests.fakes.model import says
from tests.office import Office

TODOS = ["/todo add oil the hinge", "/todo add mend the fence", "/todo add clear the drain"]
REMINDERS = ["/remindme tomorrow at 4pm to collect the cake", "/remindme daily at 7pm to stretch"]


def guided_office():
    return Office(RIGHTO_MODEL="pocket:3b", RIGHTO_SENTENCES="false")


async def after(ann, commands):
    for command in commands:
        await ann.command(command)
        await ann.sees("")


async def has_ended(model, ann):
    """A person's messages are taken in order."""
    model.on("fair enough", says("say: Good."))
    await ann.say("fair enough")
    await ann.sees("Good.")
