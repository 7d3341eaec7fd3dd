"""Which item a call is about, where a small model has mixed several up."""

import re

from righto.agent.guiding.talk import Talk
from righto.agent.words import CLAUSE, content
from righto_tools.kit import Call

PRONOUN = re.compile(r"(?i)\b(?:it|that|this)\b")
BY_POSITION = re.compile(
    r"(?i)\b(?:first|second|third|fourth|fifth|last|top|bottom|middle|others?|rest|all|both"
    r"|everything|them|those|these|previous)\b|#\d|\b(?:number|item|task) \d|^\d"
)
SHORT = 8  # words, in which nothing but "it" is likely to stand for an item


def pointed(calls: list[Call], talk: Talk) -> list[Call]:
    """An item that the person named beats one that they did not, and "it" is the latest."""
    if BY_POSITION.search(talk.message):
        return calls
    said = content(talk.message)
    unnamed = [call for call in calls if _item(call) and not _item(call) & said]
    if len(calls) == 1 and unnamed:
        _repoint(calls[0], talk)
    elif any(_item(call) & said for call in calls) and not re.search(r"(?i)\band\b", talk.message):
        return [call for call in calls if call not in unnamed]
    return calls


def keep_to_own_clauses(edits: list[Call], talk: Talk) -> None:
    """In "A is urgent, and B is due Friday", B is not urgent."""
    clauses = [content(clause) for clause in CLAUSE.split(talk.message)]
    words_of = [set().union(*(each for each in clauses if each & _item(edit))) for edit in edits]
    for edit, own in zip(edits, words_of, strict=True):
        others = set().union(*words_of) - own
        values = {k: content(str(v)) for k, v in edit.arguments.items() if k != "item"}
        borrowed = [name for name, words in values.items() if words & others and not words & own]
        for name in borrowed if len(borrowed) < len(values) else ():
            del edit.arguments[name]


def _repoint(call: Call, talk: Talk) -> None:
    shown, said = talk.shown(call.tool), content(talk.message)
    meant = {item for items in shown for item in items if content(item) & said}
    if PRONOUN.search(talk.message):
        is_bare = not meant and len(talk.message.split()) <= SHORT
        meant = set(shown[-1]) if shown and is_bare else set()
    if len(meant) == 1:
        call.arguments[_key(call)] = meant.pop()


def _item(call: Call) -> set[str]:
    """The words that name its item. A number has none."""
    words = content(str(call.arguments.get(_key(call), "")))
    return {word for word in words if not word.isdigit()}


def _key(call: Call) -> str:
    return "fact" if call.tool == "forget_fact" else "item"
