"""The ways of asking for a reminder, an alarm or a timer."""

import re

from righto_tools.kit import Clock, Sentence
from righto_tools.kit.phrases import WISH, unquoted
from righto_tools.kit.sentence import Arguments
from righto_tools.reminders.phrases import has_time, is_unclear, time_and_rest
from righto_tools.reminders.times import is_wait
from righto_tools.when import Split

THIS = re.compile(r"(?:about |of )?(this(?: message| thread)?)", re.IGNORECASE)

_PHRASE = r"\S.{0,99}?"
_MENTION = r"[@#](?![0-9]+\b)[^\s,:]+(?<!['’]s)"
_HERE = r"here|in this (?:channel|thread)"
_TO = rf"(?:(?:me|us) )?(?:{_HERE}|(?:in )?{_MENTION})|this channel|me"
# With no verb before it, "reminder" may open a remark: "reminder came late today".
_OPENED = r"(?:to|for|about|at|in|on|every|tomorrow) .+"
# "Tell me at 5 to leave", and not "tell me 5pm to London time".
_ERRAND = r"(?:at|in|on|every|tomorrow|tonight)\b.{0,60}? to (?!(?:the|an?y?|my|wh\w+) ).+"
_OPENS_WITH_TO = re.compile(rf"({_TO})[,:]?\s+", re.IGNORECASE)
# These count from something said earlier, describe a thing ("about the 3pm call"), or are now.
_SOME_TIME = re.compile(
    r"\b(?:(?:this|that|same) time|before|after|later|earlier|the (?:next|following) [a-z]+)$"
    r"|^about the |(?<!from )(?<!starting )\bnow$",
    re.IGNORECASE,
)
# "Remind me of my meetings today" asks what they are.
_NO_SUBJECT = re.compile(
    r"alarm|alert|notification|set|on|off"
    r"|(?:so |the weather|(?:in|on) (?:advance|(?:my|the) calendar)).*"
    r"|(?:(?:my|the|all|any|of|upcoming|first|last) )*"
    r"(?:events|meetings|appointments|plans|schedule|tasks|to-?dos?|day|calendar)",
    re.IGNORECASE,
)
# A second reminder, or where or how often to remind, after the text.
_AFTERWORD = re.compile(
    r"\b(?:and|then) (?:\S+ ){0,2}?(?:(?:at|in) \d|tomorrow|tonight|(?:mon|tues|wednes|thurs|fri"
    rf"|satur|sun)day\b)|(?:, (?:{_HERE})|\bin this (?:channel|thread))$"
    r"|\b(?:weekdays|weekends|recurring|repeat(?:ing)?|until)\b",
    re.IGNORECASE,
)
_INTRODUCTION = re.compile(
    r"^(?:of|for|as|regarding|saying|titled|called|named|(?:that )?i (?:need|have) to"
    r"|so (?:that )?i (?:remember|don['’]?t forget) to) ",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"(?:to(?! my | the )|about|for(?= my | the )) (.+)", re.IGNORECASE)
_KIND = r"(?<= )(?!(?:new|quick|second|repeating|recurring|sleep|long|short|hour|minute)\b)[a-z]+"
_NO_LABEL = re.compile(r"\d|(?:play|go off|ring|repeat)\b|.*\b(?:days|week|month)\b", re.IGNORECASE)
_AN_HOUR = re.compile(r"\b(?:at (?:\d\d?\b|noon)|(?:at|for|by) \d\d?(?::\d\d| ?[ap]\.?m\b))", re.I)
_A_DAY = re.compile(
    r"\b(?:tomorrow|(?:on|next|this|every) (?:\w+day|week|month)|on the \d\d?(?:st|nd|rd|th)"
    r"|(?:in|on) (?:\w+uary|march|april|may|june|july|august|\w+ember|october))\b(?!['’])",
    re.IGNORECASE,
)
_A_ROUGH_TIME = re.compile(
    r"\b(?:after|before|during|while|when|later|soon|some ?(?:time|point))\b", re.IGNORECASE
)
_PART_OF_A_TIME = re.compile(r"\d|\b(?:at|by|in an?|every|next|tonight|\w+days?)\b", re.IGNORECASE)
# "Buy 2 lemons at the market" and "Jo's birthday" only look like that.
_NO_TIME = re.compile(
    r"\b(?:at|by) (?:the|my) (?!end|start|beginning|top|same|usual|week|lunch|break|\d)"
    r"|['’]s birthday|(?<!at )(?<!by )(?<!in )(?<!around )"
    r"(?<!\S)\d+ (?!sec|min|hour|hrs|day|week|month|year)(?=[a-z]{3})",
    re.IGNORECASE,
)
_UNTIL_DONE = re.compile(
    r"(?:,? and (?:nag|keep (?:nagging|reminding)) me(?: about it)?|,?)"
    r" (?:until|till) (?:it['’]?s |it is |i['’]?m |i am )?(?:done|i do it)\b"
    r"|,? and (?:nag|keep nagging) me(?: about it)?$",
    re.IGNORECASE,
)
# "Cancel 2 tomorrow" is no reminder to "cancel 2". One to "move" or "stop" is likely enough.
_ANOTHER_COMMAND = re.compile(
    r"(?:list|cancel|delete|remove|done|complete|snooze|skip|resume|unpause|edit|reschedule"
    r"|(?:move|stop|pause|change|rename)(?= #?\d))(?: #?\d{1,3})?",
    re.IGNORECASE,
)

SET = (
    f"{WISH} (set|setup|create|add|make|schedule|start|begin|put|place|program|give|get|have|ring"
    "|sound|activate|turn on|[i] need|i want|i would like|i'd like) [up|on|in] [me]"
)
WAKE = "(wake me [up]|wake up|get me up|get up)"
PASSED = "((has|have) (passed|gone by|elapsed)|(is|are) (up|over))"
A = "[a|an|the|my] [new]"
GO_OFF = "([[that is] set] to (go off|ring|sound)|that (goes off|rings)|go off)"
ALARM = "([reminder] alarm [clock]|(wake up|wake-up|wakeup) (call|alarm))"


def _recipient(words: str) -> Arguments:
    if mention := re.search(_MENTION, words):
        return {"to": mention[0]}
    return {} if words.lower() in ("", "me") else {"to": "here"}


def _command(arguments: Arguments, clock: Clock) -> Arguments | None:
    request = arguments["text_and_time"]
    if opening := _OPENS_WITH_TO.match(request):
        request = request[opening.end() :]
    extra = _recipient(opening[1] if opening else "")
    request, nags = _UNTIL_DONE.subn("", request, count=1)
    if nags:
        extra["nag"] = True
    if found := clock.split(request):
        if request.startswith(found.rest) and _ANOTHER_COMMAND.fullmatch(found.rest):
            return None
        return {"text": found.rest or _this(request), "when": found.phrase, **extra}
    return {"text": re.sub(r"(?i)^to ", "", request), "when": "", **extra}


def _this(request: str) -> str:
    """ "About this on Friday" reads as a time from end to end."""
    return (
        this[1] if (this := re.match(rf"(?:{THIS.pattern}) (?:on|at|in) ", request, re.I)) else ""
    )


def _reminder(arguments: Arguments, clock: Clock) -> Arguments | None:
    lead, extra = arguments.get("lead", ""), _recipient(arguments.get("to", ""))
    if lead and not clock.is_time(lead):
        return None
    request = arguments.get("request") or arguments.get("errand") or arguments["opened"]
    request, nags = _UNTIL_DONE.subn("", f"{lead} {request}".strip(), count=1)
    if nags or arguments.get("nag"):
        extra["nag"] = True
    if found := time_and_rest(request, clock):
        text, phrase = found.rest, found.phrase
        if _SOME_TIME.search(phrase) or _opens_with_a_detail(text, request):
            return None
        if _leaves_time_behind(found, request):
            return None
    elif (subject := _SUBJECT.fullmatch(request)) and not _hints_at_a_time(request, clock):
        text, phrase = subject[1], ""
    else:
        return None
    if "errand" in arguments and f" to {text}" not in request:
        return None
    text = _INTRODUCTION.sub("", text)
    if is_unclear(text) or _NO_SUBJECT.fullmatch(text) or _AFTERWORD.search(text):
        return None
    return {"text": unquoted(text), "when": phrase, **extra}


def _opens_with_a_detail(text: str, request: str) -> bool:
    """In "by email to call" and "for Bob to call", what precedes the "to" is not the text."""
    before = request[: request.find(text)].lower()
    is_introduced = before.endswith(("to ", "that ", "about ", ": "))
    return not is_introduced and bool(re.match(r"(?i)(?!(?:not|of|i|so) )(?:\S+ ){1,4}to ", text))


def _hints_at_a_time(request: str, clock: Clock) -> bool:
    hints = (_PART_OF_A_TIME, _A_DAY, _A_ROUGH_TIME)
    words = _NO_TIME.sub("", request)
    return any(each.search(words) for each in hints) or has_time(request, clock)


def _leaves_time_behind(found: Split, request: str) -> bool:
    """As in "tomorrow to ring after work" and "to ring at 3pm about the lease on Friday"."""
    if not found.schedule.has_time and _A_ROUGH_TIME.search(found.rest):
        return True
    if request.startswith(found.phrase):
        return False
    if re.match(r"(?i)that (?!i (?:need|have) to )", request):  # "that the shop shuts at 5"
        return True
    has_day = found.schedule.has_date or found.schedule.repeats
    return bool(_AN_HOUR.search(found.rest) or (not has_day and _A_DAY.search(found.rest)))


def _about_this(arguments: Arguments, clock: Clock) -> Arguments | None:
    if not (clock.has_source and clock.is_time(arguments["when"])):
        return None
    return {"text": "this", "when": arguments["when"], **_recipient(arguments["to"])}


def _alarm(arguments: Arguments, clock: Clock) -> Arguments | None:
    phrase = arguments["when"]
    if (day := arguments.get("day", "")).lower() not in phrase.lower():
        phrase = f"{phrase} {day}"
    label = arguments.get("label") or arguments.get("kind", "")
    if not clock.is_time(phrase) or _SOME_TIME.search(phrase):
        return None
    if label and (is_unclear(label) or _NO_LABEL.match(label) or has_time(label, clock)):
        return None
    text = arguments["text"]
    if text == "Timer":
        if not is_wait(phrase, clock):
            return None
        label = label or re.sub(r"(?i)^(?:in|after) ", "", phrase)
    elif not clock.parse(phrase, allow_past=True).has_time:
        return None
    return {"text": f"{text}: {label}" if label else text, "when": phrase}


def _reminding(template: str, **fixed: bool) -> Sentence:
    slots = {"to": _TO, "lead": _PHRASE, "opened": _OPENED, "errand": _ERRAND}
    return Sentence(template, slots, fixed, _reminder)


def _ringing(text: str, *templates: str) -> list[Sentence]:
    slots = {"when": _PHRASE, "day": _PHRASE, "kind": _KIND}
    return [Sentence(template, slots, {"text": text}, _alarm) for template in templates]


COMMAND = Sentence("remindme {text_and_time:text when}", refine=_command)
SENTENCES = [
    Sentence("remind {to} (about|of) this [message|thread] {when}", {"to": _TO}, {}, _about_this),
    _reminding("[{lead}] [please] remind {to} {request}"),
    _reminding(f"{SET} [a|an] (reminder|alarm|alert|notification) to remind me {{request}}"),
    _reminding(f"{SET} [a|an] [new] reminder[:] [set] [for me|for myself] {{request}}"),
    _reminding("[a] [new] reminder: {request}"),
    _reminding("[a] [new] reminder [for me] {opened}"),
    _reminding(f"{{lead}} {SET} [a] reminder [for me] {{request}}"),
    _reminding("remind {opened}"),
    _reminding(
        "((don't let me|make sure i don't|i (must not|mustn't)) forget|help me [to] remember"
        "|i (need|have) to remember) {request}"
    ),
    _reminding("(i (need|want|would like) to|i'd like to|can i) be reminded {request}"),
    _reminding("(send [me] a reminder|(ping|nudge|poke|prod|bug) me) {request}"),
    _reminding("(tell|alert|notify|message|dm) me {errand}"),
    _reminding("(nag me|keep reminding me) {request}", nag=True),
    *_ringing(
        "Wake-up alarm",
        "[{day}] (wake me [up]|get me up) [with an alarm] {when}",
        "(i (need|want|would like) to|i'd like to) (wake up|get up|be (up|woken [up])) {when}",
        "i need (waking [up]|to be awake) {when}",
        "make sure (i'm|i am|i get|i wake) (up|awake) {when}",
        f"{SET} {A} {ALARM} [for me] to {WAKE} {{when}}",
        f"{SET} {A} {ALARM} [for] {{when}} to {WAKE}",
    ),
    *_ringing(
        "Alarm",
        f"[{SET}] {A} {ALARM} [for me] [set|on|{GO_OFF}] [for|to] {{when}} [for me]",
        "alert me {when}",
        f"{{day}} {SET} {A} {ALARM} [set|to go off] [for] {{when}}",
        f"{SET} {A} {ALARM} [for me] [for] {{when}} (to|for|called|named|label[l]ed) {{label}}",
        f"{SET} {A} {{when}} {ALARM} [for me] [[for] {{day}}]",
    ),
    *_ringing(
        "Timer",
        f"[{SET}] {A} (timer|countdown) [for me] [set] [{GO_OFF}] [for|to|of] {{when}} [for me]",
        "(time me|count down|countdown|start counting down) [for|from] {when} [for me]",
        f"(tell me|let me know|alert me) (when|once) (it's been {{when}}|{{when}} {PASSED})",
        f"[{SET}] {A} timer [for] {{when}} (to|for|called|named) {{label}}",
        f"[{SET}] {A} {{when}} (timer|countdown) [set] [for me|for {{label}}]",
        "((set|put) {when} on the (timer|clock)|time {when} for me)",
        f"{SET} (a|an) [new] ({{when}} {{kind}} timer|{{kind}} timer for {{when}})",
    ),
]
