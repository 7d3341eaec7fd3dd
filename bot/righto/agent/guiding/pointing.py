"""Which item a call is about, where a small model has mixed several up."""

import re

from righto.agent.guiding.talk import Talk
from righto.agent.words import CLAUSE, content
from righto_tools.kit import Call

PRONOUN = re.compile(r"(?i)\b(?:it|that)\b")
NAMING = re.compile(r"(?i)\b(?:reminder|one) (?:about|for|to)\b")
OBJECT = re.compile(
    r"(?i)\b(?:move|push|punt|bump|shift|snooze|postpone|delay|make|change|do|resend|reschedule)"
    r" (?:it|that|this)(?: one)?"
    r"(?:\W*$| (?:to|till|until|for|at|in|by|back|again|tomorrow|\d))"
)
THAT_ONE = re.compile(r"(?i)\b(?:that|this) one\b")
THE_ONE = re.compile(
    r"(?i)(?:\b(?:the|my) |(?:^|[.!] )(?=\w+ (?:reminder|task)))"
    r"((?:\w+ ){1,2})(?:one|reminder|task|item|to-?do)\b"
)
SEVERAL = re.compile(
    r"(?i)\b(?:and|first|second|third|fourth|fifth|last|top|bottom|middle|others?|rest|all|both"
    r"|everything|them|those|these|previous|plus|too|also|keep|stays?|not|next|after|before"
    r"|except|but|(?<!rather )than|like)\b"
    r"|(?<![:.\d])(?<!at )(?<!than )\d+\b(?![:.]\d| ?[ap]m)"
)
EXCEPT = re.compile(
    r"(?i)\b(?:every\w+|all)\b[^.]{,40}?\b(?:except|but|apart from|other than|bar)(?: for)? "
    r"(?:the|my|that) ((?:(?!(?:is|are|as|and|which|now)\b)[\w'’-]+ ?)+)"
)
FEW = 2  # words besides "that one", too few to describe an item


def pointed(calls: list[Call], talk: Talk) -> list[Call]:
    """Where the person speaks of one item, and not by its place, the model may pick no other."""
    if again := _meant_the_last(talk):
        return [again]
    if spared := EXCEPT.search(talk.message):
        calls = _but_for(calls, content(spared[1]))
    said = content(talk.message)
    unnamed = [call for call in calls if item_words(call) and not item_words(call) & said]
    if not unnamed or SEVERAL.search(talk.message):
        return calls
    if len(calls) == 1:
        _repoint(calls[0], talk)
    elif PRONOUN.search(talk.message) and any(item_words(call) & said for call in calls):
        return [call for call in calls if call not in unnamed]
    return calls


def keep_to_own_clauses(edits: list[Call], talk: Talk) -> None:
    """In "A is urgent, and B is due Friday", B is not urgent."""
    clauses = [content(clause) for clause in CLAUSE.split(talk.message)]
    if any(sum(bool(each & item_words(edit)) for each in clauses) > 1 for edit in edits):
        return
    words_of = [
        set().union(*(each for each in clauses if each & item_words(edit))) for edit in edits
    ]
    for edit, own in zip(edits, words_of, strict=True):
        others = set().union(*words_of) - own
        values = {k: content(str(v)) for k, v in edit.arguments.items() if k != "item"}
        borrowed = [name for name, words in values.items() if words & others and not words & own]
        for name in borrowed if any(words & own for words in values.values()) else ():
            del edit.arguments[name]


def is_a_stranger(call: Call, talk: Talk) -> bool:
    """Whether it names an item that the model has never been shown."""
    item = item_words(call)
    known = any(item & content(each) for items in talk.shown(call.tool) for each in items)
    return bool(item) and not known


def _meant_the_last(talk: Talk) -> Call | None:
    """To a delivery came "the portal is down, move this to 9", and it looked for a portal."""
    if len(talk.made) != 1 or "that matches “" not in talk.turn[-1].text:
        return None
    [missed] = talk.made
    item = talk.just_delivered(missed.tool)
    is_named = THE_ONE.search(talk.message) or NAMING.search(talk.message)
    if item and OBJECT.search(talk.message) and not is_named:
        return Call(tool=missed.tool, arguments=missed.arguments | {_key(missed): item})
    return None


def _but_for(calls: list[Call], spared: set[str]) -> list[Call]:
    """Without the one call, among several of a kind, whose item is most like the one spared."""
    likeness = [len(item_words(call) & spared) for call in calls]
    best = max(likeness, default=0)
    if not best or likeness.count(best) > 1:
        return calls
    odd = calls[likeness.index(best)]
    has_fellows = sum(call.tool == odd.tool for call in calls) > 1
    return [call for call in calls if call is not odd or not has_fellows]


def _repoint(call: Call, talk: Talk) -> None:
    shown = talk.shown(call.tool)
    if shown and THAT_ONE.search(talk.message) and len(content(talk.message)) <= FEW:
        meant = set(shown[-1])
    else:
        named = content(" ".join(THE_ONE.findall(talk.message)))
        meant = {item for items in shown for item in items if content(item) & named}
    if len(meant) == 1:
        call.arguments[_key(call)] = meant.pop()


def item_words(call: Call) -> set[str]:
    """The words that name its item. A number has none."""
    words = content(str(call.arguments.get(_key(call), "")))
    return {word for word in words if not word.isdigit()}


def _key(call: Call) -> str:
    return "fact" if call.tool == "forget_fact" else "item"
