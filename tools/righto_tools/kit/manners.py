"""What surrounds a plain request, and what shows that a request is not plain."""

import re

LONGEST_SENTENCE = 1000

# People bring the names of other assistants with them.
NAME = r"righto|alexa|siri|olly|cortana|assistant|pda"
OPENING = re.compile(
    r"(?:(?:hey(?: google| there)?|hi(?: there)?|hello|ok(?: google)?|okay|yo|so|oh|um|ugh|hm+"
    rf"|{NAME}|good (?:morning|afternoon|evening)|morning(?=!)|excuse me"
    r"|please|pls|plz|kindly|just|go ahead and|(?:be|make) sure to|quick (?:question|q|one)|btw"
    r"|(?:are|would|will) you (?:be )?able to|do you think you could|do me a favou?r(?: and)?"
    r"|(?:can|could|would|will) (?:you|u)(?: possibly| quickly)?|you (?:can|need to|should)"
    r"|(?:don['’]?t forget|remember) to(?= remind me)"
    r"|is it possible (?:for you )?to"
    r"|i(?: need| want| would like|['’]?d like) (?:for )?you to)[\s,:!]+)*",
    re.IGNORECASE,
)
CLOSING = re.compile(
    rf"(?:,? (?:please|pls|plz|thx|🙏|lol|:pray:)(?:,? (?:{NAME}|thanks|thank you))?"
    r"|(?:[,.?!]|(?<=list)) (?:(?:thanks|thank you)(?: a lot| so much)?|thx|ty|cheers)"
    rf"|, (?:{NAME}|ok|okay|(?:will|would|can|could) you))?[.? ]*$",
    re.IGNORECASE,
)
# "Tomorrow at 9," and "in Paris," ask for nothing themselves.
LEAD_IN = re.compile(
    r"(?=(?:in|on|at|for|from|by|every|each|daily|this|next|to(?:day|night|morrow)|\w+days?"
    r"|(?:when|if|given) it|it(?:['’]?s| is) \d+\w*)\b|\d)"
    r"(?:(?!(?:me|remind|set|add|put|what|how)\b)[\w:/'’.-]+,? ){1,10}(?<=, )",
    re.IGNORECASE,
)
COMPOUND = re.compile(
    r"(?:\b(?:and|then|also|plus)|[.?!;,\n])\s*(?:(?:then|also|please|can you)\s+)*"
    r"(?:remind|(?:tell|show|give|send|let) me|what(?:['’]?s)?|how|is it|will it|calculate"
    r"|set (?:a|an|another) (?:reminder|alarm|timer)"
    r"|(?:add|put|remove|delete|cancel|clear|take|show|list|(?:pull|bring) up|read|display)\b"
    r".*\b(?:list|to-?dos?|reminders?|other one))\b",
    re.IGNORECASE,
)
SECOND_THOUGHT = re.compile(
    r"[,.;!…—-] *(?:actually|no,? wait|wait,|oops|sorry|i meant?|make (?:it|that)|or rather)(?!\w)",
    re.IGNORECASE,
)
# In "we're out of tea, add it to my list", the first half only gives the reason.
REASON = re.compile(
    r"(?:i|we|need|finished)\b(?:(?!remind|alarm|timer|list)[^,.;]){1,100}?(?:[,.;]| and) "
    r"(?:(?:so|and|can you|please) )*(?:add|put|remove|delete|take) (?:it|that|them|some|more|to) ",
    re.IGNORECASE,
)
# What opens a question inside a sentence: the "if" of "ask Bob if it rained" sets no condition.
ASKING = (
    r"\b(?:(?:ask|tell|check with)(?: (?:my |the )?[\w@'’-]+)?"
    r"|check|see|know|find out|confirm|wonder(?:ing)?) "
)
# Nor does that of "if it's 3pm in London".
NO_CONDITION = re.compile(
    rf"{ASKING}if\b|\bif it(?:['’]?s| is) (?=\d\d?:\d|\w+ ?[ap]\.?m\b|noon)", re.IGNORECASE
)
CONDITIONAL = re.compile(
    r"\b(?:if|unless|in case|otherwise|instead|never ?mind|as (?:long|soon) as (?!possible)"
    r"|provided (?:that|i|we|it|s?he|they))\b",
    re.IGNORECASE,
)

# What a question can do without. On a request for a change, these may be the person's own text.
FILLER = re.compile(
    r"^(?:wait|sorry|i forg[eo]t|i was wondering|just wondering|i['’]?m curious)[,:]? "
    rf"|(?:,? (?:again|for me|real quick|quickly|one more time|at all|exactly|{NAME})"
    r"| ?(?::[a-z_+-]+:|[☀-➿🌀-🫿]\ufe0f?))+$",
    re.IGNORECASE,
)


def readings(text: str) -> list[str]:
    """The request without its courtesies. None at all if it needs more thought than a template.

    A closing "!" may belong to the person's words ("5!"), so it is first read as typed.
    """
    if len(text) > LONGEST_SENTENCE:
        return []
    request = _bare(_unquoted(text.strip()))
    lead = found[0] if (found := LEAD_IN.match(request)) else ""
    request = _bare(request[len(lead) :]) if lead else request
    bare = lead + request
    start = reason.end() if (reason := REASON.match(request)) else 0
    if COMPOUND.search(request, start) or SECOND_THOUGHT.search(request):
        return []
    if CONDITIONAL.search(NO_CONDITION.sub("", bare)):
        return []
    calm = CLOSING.sub("", bare.rstrip("!"), count=1)
    return [bare] if calm == bare else [bare, calm]


def without_filler(reading: str) -> list[str]:
    """Further readings of a question, if it has words that add nothing."""
    gist = FILLER.sub("", reading)
    return [] if gist == reading else readings(gist)


def _bare(text: str) -> str:
    return CLOSING.sub("", OPENING.sub("", text, count=1), count=1)


def _unquoted(text: str) -> str:
    """Examples get pasted with their quotation marks, or with one of the two."""
    return found[1] if (found := re.fullmatch(r'["“]([^"“”]+)["”]?', text)) else text
