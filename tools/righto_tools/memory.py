"""What a person asks Righto to remember about them."""

import re
from typing import Annotated, Any

from righto_tools.kit import (
    HIDDEN,
    Call,
    Change,
    Clock,
    Item,
    Me,
    Refusal,
    Reply,
    Row,
    Sentence,
    button,
    paged,
    tool,
)

ABOUT_ME = {"fact": r"(?:i|i['’]?m|i['’]ve|my|we|our)\s.+"}
ANY_AFTER_THAT = {"fact": rf"(?<=that ).+|{ABOUT_ME['fact']}"}
# A task, an appointment, a setting, a question or a word that points back needs the model.
NOT_A_FACT = re.compile(
    r"\b(?:(?:need|needs|have|has|got|want|ought|going|supposed) to|must|should|gotta"
    r"|this|that|these|those|(?-i:[Ii]t)|here|there|today|tonight|tomorrow|next|at [0-9]+\w*"
    r"|live in|home ?town|time ?zone|asked|told|said|on \w+day|list|reminder)\b",
    re.IGNORECASE,
)


class Fact(Item):
    """All of a person's facts go into the model's context, so they are few and short."""

    kind = "fact"
    noun = "fact"
    limit = 30
    longest_text = 300


def _lasting(arguments: dict[str, Any], _: Clock) -> dict[str, Any] | None:
    return None if NOT_A_FACT.search(arguments["fact"]) else arguments


@tool(
    commands=[Sentence("righto remember [that] {fact}", ANY_AFTER_THAT, refine=_lasting)],
    sentences=[Sentence("(remember|keep in mind) [that] {fact}", ABOUT_ME, refine=_lasting)],
    examples=["remember that I'm vegetarian"],
)
async def remember_fact(me: Me, fact: str) -> Change | Reply:
    """Save a personal detail, when asked to remember it. Not for tasks."""
    fact = " ".join(fact.split())
    Fact.check_text(fact, "fact")
    facts = await me.all(Fact)
    if any(known.text.casefold() == fact.casefold() for known in facts):
        return Reply(text=f"I already remember “{fact}”.")
    if len(facts) >= Fact.limit:
        raise Refusal(f"I keep up to {Fact.limit} facts. Forget one first: “show my facts”.")
    return Change(f"Remember “{fact}”", f"Remembered “{fact}”", put=[Fact(text=fact)])


@tool(
    read_only=True,
    for_model=False,
    commands=["righto (memory|facts)"],
    sentences=[
        "what do you (know|remember) about me",
        "(show|list) [me] [my|your] (memory|memories|facts) about me",
        "(show|list) [me] my (memory|facts)",
    ],
    examples=["what do you remember about me?"],
)
async def list_facts(me: Me, page: Annotated[int, HIDDEN] = 1) -> Reply:
    """See what I remember about you."""
    facts = await me.all(Fact)
    title = "What I remember about you"
    if not facts:
        title = "You have not asked me to remember anything. Try “remember that I'm vegetarian”."
    return paged(title, facts, _row, Call(tool="list_facts"), page)


@tool(
    commands=[Sentence("righto forget [fact] {fact:number}", {"fact": "#?[0-9]+"})],
    sentences=[
        Sentence("forget [that] {fact}", ABOUT_ME, refine=_lasting),
        Sentence("forget fact {fact}", {"fact": "#?[0-9]+"}),
    ],
    examples=["forget that I'm vegetarian"],
)
async def forget_fact(me: Me, fact: str) -> Change:
    """Forget a remembered fact."""
    known = await me.find(Fact, fact)
    return Change(f"Forget “{known.text}”", f"Forgot “{known.text}”", delete=[known])


def _row(fact: Fact) -> Row:
    forget = button("Forget", "forget_fact", fact=fact.key)
    return Row(text=f"#{fact.key} {fact.text}", buttons=[forget])
