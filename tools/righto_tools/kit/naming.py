"""Finding the item that some words name."""

import re
from collections.abc import Callable, Sequence

from righto_tools.kit.record import Item
from righto_tools.kit.refusal import NotFound, Refusal

NUMBER = re.compile(r"(?:#|no\.? ?|number |item )?0*([0-9]{1,18})\.?", re.IGNORECASE)
SPAN = r"#?([0-9]{1,9})(?:[-–]#?([0-9]{1,9}))?"
NUMBERS = rf"{SPAN}(?:(?:,? (?:and|&) |, ?| +){SPAN})*"
WORD = re.compile(r"\w+|[^\w\x00-\x7f‘’“”]")
POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
FILLER = frozenset({"a", "an", "the", "my", "to"})
SHOWN = 5
MOST_AT_ONCE = 100


def numbers_in(name: str, noun: str) -> list[str]:
    """Each number of "1, 3 and 5-7". None if it has words too."""
    if not re.fullmatch(NUMBERS, name, re.IGNORECASE):
        return []
    ends = [sorted([int(first), int(last or first)]) for first, last in re.findall(SPAN, name)]
    if sum(high - low + 1 for low, high in ends) > MOST_AT_ONCE:
        raise Refusal(f"Name up to {MOST_AT_ONCE} {noun}s at a time.", "item")
    return list(dict.fromkeys(str(n) for low, high in ends for n in range(low, high + 1)))


def choose[Named: Item](
    items: Sequence[Named], name: str, noun: str, prefer: Callable[[Named], bool] | None
) -> Named:
    """An item with just those words wins over one that merely holds them. A tie is refused."""
    wanted = _words(name)
    if not wanted:
        raise NotFound(f"Which {noun}? Give its number or some of its words.", "item")
    longest = max(wanted, key=len)
    near = [(item, _words(item.text)) for item in items if longest in item.text.casefold()]
    holding = [(item, words) for item, words in near if wanted <= words]
    holding = [each for each in holding if prefer and prefer(each[0])] or holding
    found = [item for item, words in holding if words == wanted] or [item for item, _ in holding]
    if not found:
        raise NotFound(f"You have no {noun} that matches “{name}”.", "item")
    if len(found) > 1:
        some = ", ".join(f"#{item.key} “{item.text}”" for item in found[:SHOWN])
        more = f" and {len(found) - SHOWN} more" if len(found) > SHOWN else ""
        raise Refusal(f"“{name}” could be {some}{more}. Which number?", "item")
    return found[0]


def _words(text: str) -> set[str]:
    words = set(WORD.findall(POSSESSIVE.sub("", text.casefold())))
    return {word.removesuffix("s") or word for word in words - FILLER or words}
