"""What surrounds a plain request, and what shows that a request is not plain."""

import re

LONGEST_SENTENCE = 1000

OPENING = re.compile(
    r"(?:(?:hey|hi|hello|ok|okay|righto|please|pls|kindly|just|go ahead and"
    r"|(?:can|could|would|will) you|i(?: need| want| would like|['’]?d like) you to)[\s,:!]+)*",
    re.IGNORECASE,
)
CLOSING = re.compile(r"(?:,? (?:please|pls)|, (?:thanks|thank you))?[.? ]*$", re.IGNORECASE)
COMPOUND = re.compile(
    r"(?:\b(?:and|then|also|plus)|[.?!;,\n])\s*(?:(?:then|also|please|can you)\s+)*"
    r"(?:remind|(?:tell|show|give|let) me|what(?:['’]?s)?|how|is it|will it|calculate"
    r"|set (?:a|an|another) (?:reminder|alarm|timer)"
    r"|(?:add|put|remove|delete|cancel|clear|take)\b.*\b(?:list|to-?dos?|reminders?))\b",
    re.IGNORECASE,
)
CONDITIONAL = re.compile(
    r"\b(?:(?<!check )(?<!see )(?<!ask )if|unless|in case|otherwise|instead|never ?mind)\b",
    re.IGNORECASE,
)


def readings(text: str) -> list[str]:
    """The request without its courtesies. None at all if it needs more thought than a template.

    A closing "!" may belong to the person's words ("5!"), so it is first read as typed.
    """
    if len(text) > LONGEST_SENTENCE:
        return []
    bare = CLOSING.sub("", OPENING.sub("", text.strip(), count=1), count=1)
    if COMPOUND.search(bare) or CONDITIONAL.search(bare):
        return []
    calm = CLOSING.sub("", bare.rstrip("!"), count=1)
    return [bare] if calm == bare else [bare, calm]
