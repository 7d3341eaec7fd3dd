"""The notes that keep a model on course: before the message, after a result, and on a retry."""

from righto.agent import claims
from righto.agent.leads import Guess, Leads
from righto.agent.model import Message
from righto.agent.progress import Progress
from righto.agent.prompt import NOTHING_TO_ADD
from righto.dispatch import WAITING
from righto_tools.kit import Tool
from righto_tools.kit.keywords import search

GUESSES = {
    Guess.MAYBE: "The next message may not need a tool.",
    Guess.TALK: "The next message probably needs no tool: answer in words.",
    Guess.ERRAND: "Probably no tool can do the next request. If so, say that you can't do it.",
}
IN_WORDS = "\n\n(Answer in words.)"
FIRST = "\n\n(Step 1: call {}.)"
THE_REST = "\n\n(Step 2: call {}.)"
IF_IT_HOLDS = (
    "\nFirst say whether the user's condition is true or false, comparing the figures. "
    "Then, only if it is true, call the tool {}."
)
AFTER_A_CARD = (
    "\nIf the user asked for something else as well, do that now. "
    f"Otherwise reply only: {NOTHING_TO_ADD}"
)
CALL_IT = (
    "\n\n(Nothing happens until you call a tool, so call the right one now. "
    "Only if there is none, answer in plain words.)"
)


def hint(leads: Leads) -> list[Message]:
    """It goes before the person's message, where a small model heeds it more than after."""
    names = [tool.name for tool in leads.tools]
    if leads.guess is Guess.NOTHING:
        return []
    if leads.guess is not Guess.TOOLS:
        text = GUESSES[leads.guess] + (f" If it does, call {' or '.join(names)}." if names else "")
    elif look := leads.look_up:
        text = f"The next message has a condition, so first call only the tool {look.name}."
    else:
        tools = f"tool{'s' * (len(names) > 1)} {' and '.join(names)}"
        text = f"For the next message, you probably need to call the {tools}."
    return [Message(role="user", text=f"({text})")]


def note(leads: Leads, progress: Progress) -> str:
    """What to add to the latest message, unless that is a failure."""
    if not progress.called:
        return _opening(leads, progress)
    if progress.refusal or progress.outage:
        return ""
    if names := " and ".join(tool.name for tool in _left(leads, progress)):
        return (IF_IT_HOLDS if leads.conditional else THE_REST).format(names)
    return AFTER_A_CARD if progress.messages[-1].text.startswith(WAITING) else ""


def second_try(leads: Leads, progress: Progress) -> str:
    likely = (None if progress.steps else leads.look_up) or next(iter(_left(leads, progress)), None)
    return FIRST.format(likely.name) if likely else CALL_IT


def shirks(prose: str, leads: Leads, progress: Progress) -> bool:
    """Whether it talks about a change that it was expected to make."""
    expected = not progress.steps and any(tool.plans for tool in _left(leads, progress))
    return expected and claims.shirks(prose)


def _opening(leads: Leads, progress: Progress) -> str:
    """For the requests on which a hint alone is too weak."""
    if leads.guess is Guess.ERRAND:
        return IN_WORDS
    if leads.look_up:
        return FIRST.format(leads.look_up.name)
    match _left(leads, progress):
        case [tool] if tool.needs_item:
            several = search("and, both", progress.messages[0].text)
            return FIRST.format(f"{tool.name} for each item named" if several else tool.name)
    return ""


def _left(leads: Leads, progress: Progress) -> list[Tool]:
    """The likely tools that it has yet to call, unless it chose as many others."""
    sure = leads.guess is Guess.TOOLS and len(set(progress.called)) < len(leads.tools)
    return [tool for tool in leads.tools if sure and tool.name not in progress.called]
