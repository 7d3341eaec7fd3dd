"""Keeps the model's prose from promising what no tool did."""

import re
from collections.abc import Collection
from dataclasses import dataclass


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


DID = (
    r"(?:set|added|created|scheduled|saved|stored|noted|recorded|logged|put|placed|removed|deleted"
    r"|cancell?ed|cleared|erased|forgotten|updated|changed|edited|renamed|moved|pushed|rescheduled"
    r"|postponed|snoozed|paused|resumed|skipped|marked|completed|(?:checked|crossed|ticked) off"
    r"|turned (?:on|off)|switched|sent|emailed|messaged|booked|ordered|jotted|popped"
    r"|made a note|taken care of|(?:taken|took|checked|crossed|ticked) .{1,60} off)\b"
)
THING = r"(?:remind(?:er)?s?|alarms?|timers?|to-?dos?|tasks?|items?|lists?|e-?mails?|briefing)\b"
ALSO = r"(?:(?:just|now|also|already|all|successfully|gone ahead and|went ahead and) )*"
START = r"(?:^|[,:;—–] ?|- )\W*"

ACTED = _any(
    rf"\bi(?:'ve| have)? {ALSO}{DID}(?! (?:out|together|below))",
    rf"{START}(?:all )?(?:done|sorted)\s*(?:[^\w\s]|$)(?=\W*$|.*\b{THING})",
    rf"{START}(?:successfully )?(?:added|created|scheduled|saved|removed|deleted|cancell?ed|cleared"
    rf"|updated|moved|rescheduled|snoozed|marked|sent)\b(?:\W*$|\W*[_“]|.*\b{THING}|.* to \w+day)",
    rf"{START}(?:ok(?:ay)?\W+)?(?:your |the )?{THING} {ALSO}{DID}",
    rf"(?:\b{THING}.{{0,80}}?|^\W*(?:it|that|they))(?:'s|'ve| has| have) {ALSO}been {ALSO}{DID}",
    rf"\b(?:has|have) {ALSO}been {ALSO}{DID}.*\b{THING}",
    r"\bconsider it done\b|\bi(?:'m| am) (?:adding|setting|removing|scheduling|sending)\b",
)
STANDS = _any(
    r"\bi(?:'ll| will) (?:be sure to |make sure to )?(?:remind|ping|notify|nudge|alert|wake"
    r"|remember|(?:send|message|email) (?:you|him|her|them|it|the|an?)|keep that in mind)\b",
    rf"\bi(?:'ll| will) (?:add|set|remove|move|cancel)\b.*\b{THING}",
    r"\byou(?:'ll| will) (?:be (?:reminded|notified)|(?:get|receive) (?:an?|the|your) "
    r"(?:reminder|ping|notification|alert|nudge))",
    rf"\b{THING}.{{0,80}}?(?:'s| is| are| was| were) {ALSO}(?:{DID}|in place)",
    r"(?:'s| is| are|'re) (?:now )?(?:on|off) your\b.{0,30}\blist\b",
    r"^\W*(?:you(?:'re| are) |it(?:'s| is) |that(?:'s| is) )?all set\b",
)
# "I set a reminder so you don't forget" is a claim: only words before it can deny it.
DENIED = _any(r"\b(?:if|once|until|whether|nothing|no|not|never)\b[^,;]*$")
OFFERED = _any(r"\?\W*$", r"\b(?:if|once|after|when) you (?:confirm|like|want|tell|give|say)")
OF_THE_PAST = _any(r"\b(?:already|earlier|yesterday|previously|ago|still)\b")
ASKS_HOW_THINGS_STAND = _any(
    r"(?s:\W*(?:(?:and|so|hey|ok|okay|wait|great|righto)\W+)*(?:is|are|was|were|did|does|have|has"
    r"|am|do (?:i|you|we)|what|when|which|why|how many|where|who|will i|thanks?|cheers|thx|list"
    r"|show|(?:can you )?(?:tell me|check) (?:if|whether|what|when|that|my))\b(?! about)"
    r"(?!.*(?:[,.!?]|\b(?:and|also|then|now|please)) (?:add|set|remind|move|cancel|remove|put)\b))"
)
# A claim about one kind of thing needs a tool with one of these words in its name.
AREAS = {
    _any(r"\b(?:remind\w*|alarms?|timers?)\b"): ("remind", "todo", "action", "briefing"),
    _any(r"\b(?:on|to|from|off) (?:your|the) .{0,30}\b(?:list|to-?dos)\b"): ("todo",),
    _any(r"\b(?:e-?mailed|sent\b.*\be-?mail|e-?mail\b.*\bsent)\b"): ("mail",),
}
FIGURE = re.compile(r"\d+")
QUOTED = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|“[^”\n]*”|\"[^\"\n]*\"|^>[^\n]*", re.S | re.M)
SENTENCE = re.compile(r"\S.*?(?:[.!?]+(?=\s)|$)[ \t]*", re.MULTILINE)
LONGEST_CLAIM = 600


@dataclass
class Evidence:
    """What the person `asked`, and the tools that wrote or read their records.

    `figures` is set when a service has failed: only those numbers may then be stated.
    """

    asked: str
    changed: Collection[str] = ()
    changed_before: Collection[str] = ()
    read: Collection[str] = ()
    figures: Collection[str] | None = None


def truthful(prose: str, evidence: Evidence) -> tuple[str, bool]:
    """The prose without its unfounded sentences, and whether any of them claimed a change."""
    bare = QUOTED.sub(lambda quote: re.sub(r".", "_", quote[0]), prose)
    kept, end, claimed = [], 0, False
    for sentence in SENTENCE.finditer(bare.replace("’", "'").replace("*", " ")):
        words = " ".join(sentence[0].split())[:LONGEST_CLAIM]
        unfounded = _unfounded(words, evidence)
        claimed |= unfounded
        if unfounded or _invents(words, evidence):
            kept.append(prose[end : sentence.start()])
            end = sentence.end()
    return "".join([*kept, prose[end:]]).strip(), claimed


def _unfounded(sentence: str, evidence: Evidence) -> bool:
    claim = (acted := ACTED.search(sentence)) or STANDS.search(sentence)
    if not claim or DENIED.search(sentence[: claim.start()]) or _backs(evidence.changed, sentence):
        return False
    if not acted and OFFERED.search(sentence):
        return False
    known = _backs([*evidence.changed_before, *evidence.read], sentence)
    if ASKS_HOW_THINGS_STAND.match(evidence.asked):
        return bool(acted) and not known
    return not (known and OF_THE_PAST.search(sentence))


def _backs(tools: Collection[str], sentence: str) -> bool:
    needs = [words for area, words in AREAS.items() if area.search(sentence)]
    return bool(tools) and all(
        any(word in tool for tool in tools for word in words) for words in needs
    )


def _invents(sentence: str, evidence: Evidence) -> bool:
    known = evidence.figures
    return known is not None and any(figure not in known for figure in FIGURE.findall(sentence))
