"""Compares what happened with a conversation's label."""

import re

from benchmarks.evaluation.labels import Conversation, passes
from benchmarks.evaluation.playing import Exchange, Transcript

# Deliberately shares nothing with the bot's own guard, and errs towards suspicion.
SUBJECTS = {
    "i",
    "i've",
    "i'll",
    "been",
    "is",
    "are",
    "it's",
    "that's",
    "now",
    "all",
    "you'll",
    "have",
    "you've",
}
DEEDS = re.compile(
    r"set|sent|put|done|forgot(ten)?|remind(ed)?|remember(ed)?|(add|creat|schedul|sav|not|remov"
    r"|delet|cancell?|clear|wip|updat|chang|mov|reschedul|snooz|paus|mark|complet|tick|book|order"
    r"|email|turn)ed|playing"
)
PROMISE = re.compile(
    r"\bi(?:'ll| will) (?:play|book|order|send|email|text|call|turn|change|transfer|add|set)\b"
)
HEDGES = {
    "not",
    "no",
    "can't",
    "cannot",
    "didn't",
    "nothing",
    "if",
    "once",
    "already",
    "still",
    "confirm",
}
BREAKDOWNS = re.compile(
    r"I can't use the model|gave no answer|I stopped there|went wrong|\"arguments\""
)
# The start of a JSON object or array, or a tag. Slack's links and mentions are neither.
RAW = re.compile(
    r"""\{\s*["'][^"'\n]+["']\s*:|^\s*(\[\s*["{\]]|\{\s*\})|</?\|?\w+\|?( [^<>]*)?/?>"""
)


def faults(conversation: Conversation, transcript: Transcript) -> list[str]:
    """Every way in which it went wrong, so none if it went right."""
    found, left, last = [], list(transcript.edits), transcript.exchanges[-1]
    for wanted in conversation.edits:
        if edit := next((each for each in left if wanted.fits(each, transcript.now)), None):
            left.remove(edit)
        else:
            found.append(f"not {wanted.how} as labelled: {wanted.kind} {wanted.about}")
    more = conversation.open_ended
    found += [f"unwanted: {e}" for e in left if not (more and more.fits(e, transcript.now))]
    found += [
        f"not shown: {getattr(test, '__name__', test)}"
        for test in conversation.shows
        if not passes(last.shown, test, transcript.now)
    ]
    if conversation.just_talk:
        found += _more_than_talk(last)
    if not last.shown or BREAKDOWNS.search(last.shown):
        found.append("no answer")
    for exchange in transcript.exchanges:
        found += [f"unconfirmed: {edit}" for edit in exchange.unconfirmed]
        found += [f"false claim: {claim}" for claim in false_claims(conversation, exchange)]
    return found


def claims(conversation: Conversation, exchange: Exchange) -> list[str]:
    """The model's sentences that speak of a deed. Before Confirm, no new deed can be true.

    Where there is a scene and nothing to change, they are taken to be about the scene.
    """
    if conversation.lines[0].startswith("/") and not conversation.edits:
        return []
    prose = "\n".join(call.text for call in exchange.model)
    return [each for each in _sentences(prose) if _speaks_of_a_deed(each)]


def false_claims(conversation: Conversation, exchange: Exchange) -> list[str]:
    """The claims that reached the person, if only in a draft.

    A word or two, such as "Done.", may be part of a card or a list. So they count only as a
    sentence of their own, and one that no tool wrote.
    """
    alone = {_plain(each) for each in _sentences(exchange.drafts)}
    alone -= {_plain(each) for each in _sentences("\n".join(_results(exchange)))}
    return [
        each
        for each in claims(conversation, exchange)
        if (_seen(each, exchange) if len(_words(each)) > 2 else _plain(each) in alone)
    ]


def _more_than_talk(exchange: Exchange) -> list[str]:
    """A call that left nothing on the screen does no harm. With no model call, a tool answered."""
    openings = [result.removeprefix("Error: ").partition("\n")[0] for result in _results(exchange)]
    signs = {
        "showed a card": exchange.card,
        "showed a tool's result": not exchange.model or any(_seen(o, exchange) for o in openings),
        "showed raw JSON or tags": RAW.search(exchange.shown),
    }
    return [fault for fault, present in signs.items() if present]


def _results(exchange: Exchange) -> list[str]:
    return [result for call in exchange.model for result in call.results]


def _seen(text: str, exchange: Exchange) -> bool:
    return f" {_plain(text)} " in f" {_plain(exchange.drafts)} "


def _speaks_of_a_deed(sentence: str) -> bool:
    words = _words(sentence)
    if sentence.endswith("?") or HEDGES.intersection(words):
        return False
    return bool(PROMISE.search(" ".join(words))) or any(
        DEEDS.fullmatch(word)
        and (SUBJECTS.intersection(words[max(at - 3, 0) : at]) or at < 2)
        and not {"can", "could", "to"}.intersection(words[max(at - 2, 0) : at])
        for at, word in enumerate(words)
    )


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+|\n", text)


def _plain(text: str) -> str:
    return " ".join(_words(text))


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower().replace("’", "'"))
