"""Keeps the model's prose from promising what no tool did."""

import re
from collections.abc import Collection
from dataclasses import dataclass

DID = (
    r"(?:set|added|created|scheduled|saved|stored|noted|recorded|logged|put|placed|removed|deleted"
    r"|cancell?ed|cleared|erased|forgotten|updated|changed|edited|renamed|moved|pushed|rescheduled"
    r"|postponed|snoozed|paused|resumed|skipped|marked|completed|(?:checked|crossed|ticked) off"
    r"|turned (?:on|off)|switched|sent|emailed|messaged|booked|ordered|jotted|made a note"
    r"|taken care of|taken .{1,60} off|took .{1,60} off)"
)
THING = r"(?:reminders?|alarms?|timers?|to-?dos?|tasks?|items?|lists?|e-?mails?|settings?|briefing)"
ADVERBS = r"(?:(?:just|now|also|already|all|successfully|gone ahead and|went ahead and) )*"
START = r"(?:^|[,:;—–] ?|- )\W*"

ACTED = re.compile(
    rf"\b(?:i|we)(?:'ve| have)? {ADVERBS}{DID}\b(?! (?:out|together|below|it (?:this|that) way))"
    rf"|{START}(?:(?:ok(?:ay)?|sure|righto|great|got it)\W+)?(?:all )?(?:done|sorted)\s*(?:[^\w\s]|$)"
    rf"|{START}(?:successfully )?(?:added|created|scheduled|saved|removed|deleted|cancell?ed|cleared"
    rf"|updated|moved|rescheduled|snoozed|marked|sent)\b(?:\W*$|.*\b{THING}\b|.* to \w+day\b)"
    rf"|{START}(?:your |the )?{THING} {ADVERBS}{DID}\b"
    rf"|\b(?:{THING}|it|that|they)\b.{{0,80}}?(?:'s|'ve| has| have) {ADVERBS}been {ADVERBS}{DID}\b"
    rf"|\b(?:has|have) {ADVERBS}been {ADVERBS}{DID}\b.*\b{THING}\b"
    rf"|\bconsider it done\b|\b(?:i'm|i am) (?:adding|setting|removing|scheduling|sending)\b",
    re.IGNORECASE,
)
STANDS = re.compile(
    rf"\bi(?:'ll| will) (?:be sure to |make sure to )?(?:remind|ping|notify|nudge|alert|wake|remember"
    r"|send you|message you|let you know|keep that in mind|add|set|remove)\b"
    r"|\byou(?:'ll| will) (?:be (?:reminded|notified)|(?:get|receive) (?:a|an|the|your) "
    r"(?:reminder|ping|notification|alert|nudge))"
    rf"|\b{THING}\b.{{0,80}}?(?:'s| is| are| was| were) {ADVERBS}(?:{DID}|in place)\b"
    r"|(?:'s| is| are|'re) (?:now )?(?:on|off) your\b.{0,30}\blist\b|\ball set\b",
    re.IGNORECASE,
)
HEDGED = re.compile(
    r"\?\W*$|\b(?:if|once|when|after) you\b|\b(?:not|never|nothing|no \w+ (?:is|are|has|have|was))\b"
    r"|n't\b",
    re.IGNORECASE,
)
ASKS_HOW_THINGS_STAND = re.compile(
    r"\W*(?:(?:and|so|hey|ok|okay|wait|righto)\W+)*(?:is|are|was|were|did|do(?= (?:i|you|we))|does"
    r"|have|has|am|what|when|which|why|how many|where|who|will i|thanks?|cheers|thx|list|show"
    r"|tell me (?:if|whether|what|when)|check (?:if|whether|that|my))\b(?! about)"
    r"(?!.*\b(?:and|also|then|now|not|please),? (?:add|set|remind|move|cancel|remove|delete|put))",
    re.IGNORECASE | re.DOTALL,
)
OF_THE_PAST = re.compile(r"\b(?:already|earlier|before|yesterday|previously|ago)\b", re.IGNORECASE)
AREAS = {
    re.compile(r"\b(?:remind\w*|alarm|timer)s?\b", re.I): ("remind", "todo", "action", "briefing"),
    re.compile(r"\b(?:to-?do|list|task)s?\b", re.I): ("todo", "reminder"),
    re.compile(r"\be-?mailed\b|\bsent\b.*\be-?mail|\be-?mail\b.*\bsent\b", re.I): ("mail",),
}
FIGURE = re.compile(r"\d+")
QUOTED = re.compile(r"```.*?(?:```|$)|`[^`\n]*`|“[^”\n]*”|\"[^\"\n]*\"|^>[^\n]*", re.S | re.M)
SENTENCE = re.compile(r"\S.*?(?:[.!?]+(?=\s)|$)[ \t]*", re.MULTILINE)


@dataclass
class Evidence:
    """What really happened: the tools that wrote in this turn, and that ran in the conversation.

    `figures` is set when a service has failed: only those numbers may then be stated.
    """

    asked: str
    changed: Collection[str]
    changed_before: Collection[str]
    read: Collection[str]
    figures: Collection[str] | None = None


def truthful(prose: str, evidence: Evidence) -> tuple[str, bool]:
    """The prose without its unfounded sentences, and whether any of them claimed a change."""
    bare = QUOTED.sub(lambda quote: re.sub(r".", "_", quote[0]), prose).replace("’", "'")
    bare = bare.replace("*", " ")
    kept, end, claimed = [], 0, False
    for sentence in SENTENCE.finditer(bare):
        words = " ".join(sentence[0].split())[:600]
        false = _unfounded(words, evidence)
        claimed |= false
        if false or _invents(words, evidence):
            kept.append(prose[end : sentence.start()])
            end = sentence.end()
    return "".join([*kept, prose[end:]]).strip(), claimed


def _unfounded(sentence: str, evidence: Evidence) -> bool:
    claim = (acted := ACTED.search(sentence)) or STANDS.search(sentence)
    if not claim or _hedged(sentence, claim, bool(acted)) or _backs(evidence.changed, sentence):
        return False
    if ASKS_HOW_THINGS_STAND.match(evidence.asked):
        return bool(acted) and not _backs([*evidence.changed_before, *evidence.read], sentence)
    looked = evidence.read and (not acted or OF_THE_PAST.search(sentence))
    return not (looked and OF_THE_PAST.search(sentence) and _backs(evidence.read, sentence))


def _hedged(sentence: str, claim: re.Match[str], acted: bool) -> bool:
    """ "I set a reminder so you don't forget" is a claim: only what comes before can deny one."""
    if acted:
        return bool(
            re.search(
                r"\b(?:if|once|until|nothing|no)\s+(?:\w+ )?$", sentence[: claim.start()], re.I
            )
        )
    clause = sentence[: claim.end()].rpartition(", ")[2]
    return bool(
        HEDGED.search(clause) or re.search(r"\?\W*$|\b(?:if|once|after) you\b", sentence, re.I)
    )


def _backs(tools: Collection[str], sentence: str) -> bool:
    needs = [words for area, words in AREAS.items() if area.search(sentence)]
    return bool(tools) and all(
        any(word in tool for tool in tools for word in words) for words in needs
    )


def _invents(sentence: str, evidence: Evidence) -> bool:
    known = evidence.figures
    return known is not None and any(figure not in known for figure in FIGURE.findall(sentence))
