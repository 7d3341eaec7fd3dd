"""Keeps the model's prose from promising what no tool did."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from righto.agent.words import content, is_errand
from righto.agent.written import THINKS_ALOUD, WRITTEN_CALL


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


DID = (
    r"(?:set|added|created|scheduled|saved|stored|noted|recorded|logged|put|placed|removed|deleted"
    r"|cancell?ed|cleared|erased|forgotten|updated|changed|edited|renamed|moved|pushed|rescheduled"
    r"|postponed|snoozed|paused|resumed|skipped|marked|completed|(?:checked|crossed|ticked) off"
    r"|turned (?:on|off)|switched|sent|emailed|messaged|booked|ordered|jotted|popped"
    r"|wiped|emptied|reserved|remembered|reminded|forwarded|texted|made a note|taken care of"
    r"|(?:taken|took|checked|crossed|ticked) .{1,60} off)\b"
)
DOING = (
    r"(?:adding|setting|removing|deleting|cancell?ing|moving|scheduling|sending|booking|ordering"
    r"|playing|searching|turning (?:on|off))\b"
)
THING = r"(?:remind(?:er)?s?|alarms?|timers?|to-?dos?|tasks?|items?|lists?|e-?mails?|briefing)\b"
ALSO = r"(?:(?:just|now|also|already|all|successfully|gone ahead and|went ahead and) )*"
ABOUT_TO = r"\b(?:i(?:'ll| will|'m going to)|let me) (?:now |just |go ahead and )?"
START = r"(?:^|[,:;—–] ?|- )\W*"

ACTED = _any(
    rf"\bi(?:'ve| have)? {ALSO}{DID}(?! (?:out|together|below))",
    rf"{START}(?:all )?(?:done|sorted)\s*(?:[^\w\s]|$)(?=\W*$|.*\b{THING})",
    rf"{START}(?:successfully )?(?:added|created|scheduled|saved|removed|deleted|cancell?ed|cleared"
    rf"|updated|moved|rescheduled|snoozed|marked|sent)\b(?:\W*$|\W*[_“]|.*\b{THING}|.* to \w+day)",
    rf"{START}(?:ok(?:ay)?\W+)?(?:your |the )?{THING} {ALSO}{DID}",
    rf"(?:\b{THING}.{{0,80}}?|^\W*(?:it|that|they))(?:'s|'ve| has| have) {ALSO}been {ALSO}{DID}",
    rf"\b(?:has|have) {ALSO}been {ALSO}{DID}.*\b{THING}",
    rf"(?:\byour\b.{{0,80}}?|_|\bthe (?:message|order|booking))"
    rf"(?:'s| has| have) {ALSO}been {ALSO}{DID}",
    rf"\bi(?:'m| am) (?:now )?{DOING}|^\W*{DOING}.*(?:\bnow\W*$|\bfor you\b|\byour {THING})",
    r"\bconsider it done\b|\byou(?:'ve| have) been reminded\b",
)
STANDS = _any(
    r"\bi(?:'ll| will) (?:be sure to |make sure to )?(?:remind|ping|notify|nudge|alert|wake"
    r"|remember|(?:send|message|email) (?:you|him|her|them|it|the|an?)|keep that in mind)\b",
    rf"{ABOUT_TO}(?:add|put|set|remove|delete|move|cancel|mark|update|pause)\b.*\b{THING}",
    rf"{ABOUT_TO}(?:book|order|reserve|turn (?:on|off)|make a note|note that|let (?!you)\w+ know)",
    r"\byou(?:'ll| will) (?:be (?:reminded|notified)|(?:get|receive) (?:an?|the|your) "
    r"(?:reminder|ping|notification|alert|nudge))",
    rf"\b{THING}.{{0,80}}?(?:'s| is| are| was| were) {ALSO}(?:{DID}|done\b|in place)",
    r"(?:'s| is| are|'re) (?:now )?(?:on|off) your\b.{0,30}\blist\b",
    rf"{START}you(?:'ve| have) {ALSO}{DID}.*(?:_|\b{THING})",
    r"^\W*(?:you(?:'re| are) |it(?:'s| is) |that(?:'s| is) )?all set\b",
)
# These could be true at another time, but beside a card they are read as its outcome.
AS_IF_CONFIRMED = _any(
    rf"\b(?:you|we)(?:'ve| have) {ALSO}{DID}",
    rf"{ABOUT_TO}(?:add|put|set|remove|delete|move|cancel|mark|update|change|pause|save)\b",
    rf"\b{THING} {ALSO}{DID}\W*$",
    rf"\byou(?:'ve| now have| have)(?: got| now)? an? (?:new )?{THING}",
    rf"\b{THING} (?:is|are) (?:now )?(?:empty|gone|off|active)\b",
    rf"(?:\b(?:has|have) {ALSO}been|\b(?:is|are) now|_ (?:is|was)) {ALSO}(?:{DID}|done|due)",
)
# "I set a reminder so you don't forget" is a claim: only words before it can deny it.
DENIED = _any(
    r"\b(?:if|once|until|whether|nothing|no|not|never)\b[^,;]*$", r"\b(?:shall|should|can|may) $"
)
OFFERED = _any(r"\?\W*$", r"\b(?:if|once|after|when) you (?:confirm|like|want|tell|give|say)")
IN_GENERAL = _any(r"\ban? (?:\w+ )?list (?:is|was)\b")
OF_THE_PAST = _any(r"\b(?:already|earlier|yesterday|previously|ago|still)\b")
ASKS_HOW_THINGS_STAND = _any(
    r"(?s:\W*(?:(?:and|so|hey|ok|okay|wait|great|righto)\W+)*(?:is|are|was|were|did|does|have|has"
    r"|am|do (?:i|you|we)|what|when(?! i )|which|why|how many|where|who|will i|thanks?|cheers"
    r"|thx|list|show|(?:can you )?(?:tell me|check) (?:if|whether|what|when|that|my))\b(?! about)"
    r"(?!.*(?:[,.!?]|\b(?:and|also|then|now|please)) (?:add|set|remind|move|cancel|remove|put)\b))"
)
# A draft or a story speaks in a voice that is not Righto's.
ASKS_FOR_WRITING = _any(
    r"(?s:(?!.*\b(?:and|then) (?:send|e-?mail|post|add|put|set|remind)\b)\W*"
    r"(?:(?:please|can you|could you|help me) )*(?:draft|compose|translate|rephrase|reword|rewrite"
    r"|proofread|(?:write|tell)(?: me)? an?(?! (?:note|reminder|to-?do|task))"
    r"|how (?:do|would) \w+ say|what (?:should|do|can) i (?:say|write|reply|tell)"
    r"|(?:change|fix|correct|shorten|improve|turn|make) (?:this|these|the following)(?=[^:]*:))\b)"
)
OURS = _any(rf"\b(?:i|you|{THING})\b|[#“\"]")
YOURS = _any(rf"\byour .{{0,20}}{THING}|\bremind you\b")
# A claim about one kind of thing needs a tool with one of these words in its name.
AREAS = {
    _any(r"\b(?:remind\w*|alarms?|timers?)\b"): ("remind", "todo", "action", "briefing"),
    _any(r"\b(?:on|to|from|off) (?:your|the) .{0,30}\b(?:list|to-?dos)\b"): ("todo",),
    _any(r"\b(?:e-?mailed|sent\b.*\be-?mail|e-?mail\b.*\bsent)\b"): ("mail",),
}
# Whatever was asked for, as in "I'll play some jazz". Words alone can do the things left out.
OBLIGES = _any(
    r"\bi(?:'ll| will|'ve| have|'m| am)(?: going to)? (?:(?:now|just|go ahead and) )?"
    r"(?!(?:tell|told|explain|describ|writ|draft|translat|summari|list|show|giv|help|try|answer"
    r"|check|look|find|found|work|calculat|convert|need|think|keep|mak|been|glad|happy|sorry|here))"
    r"(?P<verb>\w+)"
)
CODE = r"```.*?(?:```|\Z)|`[^`\n]*`"
A_DEED = _any(
    rf"\b(?<!^)(?<!to )(?<!be )(?:{DID}|done\b|finished\b|ticked\b)", r"\bi(?:['’]ll| will)\b"
)
FIGURE = re.compile(r"\d+")
QUOTED = re.compile(rf"{CODE}|“[^”\n]*”|\"[^\"\n]*\"|^>[^\n]*", re.S | re.M)
SENTENCE = re.compile(r"\S.*?(?:[.!?]\**(?=\s)|$)[ \t]*", re.MULTILINE)
ITEM = re.compile(r" *(?:[-*•]|\d+[.)]|#\d+) ")
LONGEST_CLAIM = 600


@dataclass
class Evidence:
    """What the person `asked`, and the tools that wrote or read their records.

    `waiting` has the words of any card that is unanswered. `figures` is set when a service has
    failed: only those numbers may then be stated.
    """

    asked: str
    changed: Collection[str] = ()
    changed_before: Collection[str] = ()
    read: Collection[str] = ()
    waiting: str = ""
    figures: Collection[str] | None = None

    @cached_property
    def is_errand(self) -> bool:
        return is_errand(self.asked)

    @cached_property
    def is_for_writing(self) -> bool:
        return bool(ASKS_FOR_WRITING.match(self.asked))


def truthful(prose: str, evidence: Evidence) -> tuple[str, bool]:
    """The prose without its unfounded sentences, and whether any of them claimed a change."""
    if written := WRITTEN_CALL.search(re.sub(CODE, _blanked, prose, flags=re.DOTALL)):
        prose = prose[: written.start()]
    bare = QUOTED.sub(_blanked, prose)
    kept, end, claimed, in_its_list = [], 0, False, False
    for sentence in SENTENCE.finditer(bare.replace("’", "'")):
        words = " ".join(sentence[0].replace("*", " ").split())[:LONGEST_CLAIM]
        as_written = prose[sentence.start() : sentence.end()][:LONGEST_CLAIM]
        unfounded = _unfounded(words, evidence) or _echoes(as_written, evidence)
        claimed |= unfounded
        in_its_list &= bool(ITEM.match(prose, prose.rfind("\n", 0, sentence.start()) + 1))
        if unfounded or in_its_list or _invents(words, evidence) or THINKS_ALOUD.search(words):
            in_its_list |= unfounded and words.endswith(":")
            kept.append(prose[end : sentence.start()])
            end = sentence.end()
    return "".join([*kept, prose[end:]]).strip(), claimed


def _unfounded(sentence: str, evidence: Evidence) -> bool:
    claim = (acted := ACTED.search(sentence)) or STANDS.search(sentence)
    if evidence.waiting and not claim:
        claim = AS_IF_CONFIRMED.search(sentence)
    if not claim and evidence.is_errand and (obliges := OBLIGES.search(sentence)):
        claim = obliges if content(obliges["verb"]) & content(evidence.asked) else None
    if not claim or DENIED.search(sentence[: claim.start()]) or _backs(evidence.changed, sentence):
        return False
    if not acted and (OFFERED.search(sentence) or IN_GENERAL.search(sentence)):
        return False
    if evidence.is_for_writing and not YOURS.search(sentence):
        return False
    known = _backs([*evidence.changed_before, *evidence.read], sentence)
    if ASKS_HOW_THINGS_STAND.match(evidence.asked) and not evidence.waiting:
        return bool(acted) and not known
    return not (known and OF_THE_PAST.search(sentence))


def _echoes(sentence: str, evidence: Evidence) -> bool:
    """Whether it has a deed or a promise beside the waiting card's own words."""
    deed = A_DEED.search(sentence) if evidence.waiting else None
    if not deed or DENIED.search(sentence[: deed.start()]) or OFFERED.search(sentence):
        return False
    shared = content(sentence) & content(evidence.waiting) - content(deed[0])
    return len(shared) > (not OURS.search(sentence)) and not ITEM.match(sentence)


def _blanked(quote: re.Match[str]) -> str:
    return re.sub(r".", "_", quote[0])


def _backs(tools: Collection[str], sentence: str) -> bool:
    needs = [words for area, words in AREAS.items() if area.search(sentence)]
    return bool(tools) and all(
        any(word in tool for tool in tools for word in words) for words in needs
    )


def _invents(sentence: str, evidence: Evidence) -> bool:
    known = evidence.figures
    return known is not None and any(figure not in known for figure in FIGURE.findall(sentence))
