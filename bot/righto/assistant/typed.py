"""A typed "yes", "no", "always" or "undo". Where it could mean something else, Righto asks."""

import re
from functools import partial

from righto.agent.history import Entry, History
from righto.assistant.showing import carry_out, finish, present
from righto.dispatch import Answers, Control, Origin, Step, needs_care
from righto.exchange import Exchange
from righto.jobs import Say, new_id
from righto_tools.kit import Refusal

ANSWER = re.compile(
    r"""[\s*_"“]*(?:
      (?P<CONFIRM> (?:y|yes|yep|yeah|yup|confirm(?:ed)?) (?:\W+(?:do\ it|go\ ahead))?
        | do\ it | go\ ahead )
    | (?P<mild> ok | okay | sure )
    | (?P<ALWAYS> always (?:\ allow)? )
    | (?P<UNDO> undo (?:\ that|\ it)? )
    | (?P<CANCEL> n | no | nope | nah | cancel | never\ ?mind | nvm | don['’]?t )
    ) (?:[\s,.!]+(?:please|thanks|thank\ you))? [\s.!*_"”]*""",
    re.IGNORECASE | re.VERBOSE,
)


async def answer(exchange: Exchange[Say], word: str) -> bool:
    """Acts on one of ANSWER's groups, and says whether there was anything for it to answer."""
    request, answers = exchange.request, Answers(exchange)
    history = await History.load(exchange.work, request)
    here = [entry for entry in history.entries if entry.place in ("", request.place)]
    # The latest turn that could have asked something. It was `just_now` if nothing has come since.
    last = next((e for e in reversed(here) if e.spoken or e.card or e.suggestion), None)
    turn = [entry for entry in here if last and entry.turn == last.turn]
    just_now = bool(turn) and turn[-1] is here[-1]
    cards = await answers.waiting([e.card for e in turn if e.card and e.shown <= request.received])
    show = partial(present, exchange, said=request.text)

    if word == "UNDO" and not (cards and just_now):
        return await _undo(exchange, history, here)
    control = {"mild": Control.CONFIRM, "UNDO": Control.CANCEL}.get(word) or Control[word]
    if last and last.suggestion and just_now and control is Control.CONFIRM:
        await carry_out(exchange, last.suggestion, Origin.DIRECT, request.text)
        return True
    if not cards or (word == "mild" and not just_now):  # "OK" may only acknowledge a reminder.
        return False
    careful = any(needs_care(card.proposals) for card in cards)
    if control is Control.ALWAYS and not all(card.offers_always for card in cards):
        raise Refusal("I always ask before that, so I did nothing. Answer yes or no.")
    if careful and not just_now and control is not Control.CANCEL:
        again = Step(parts={new_id(): cards[-1].question()}, card=cards[-1].key)
        await finish(exchange, again, request.text)
    else:
        await answers.settle(control, [card.key for card in cards], show)
    return True


async def _undo(exchange: Exchange[Say], history: History, here: list[Entry]) -> bool:
    latest = next((entry for entry in reversed(history.entries) if entry.undo), None)
    if not latest:
        return False
    answers, said = Answers(exchange), exchange.request.text
    since = [entry for entry in here if entry.at > latest.at and entry.turn != latest.turn]
    if latest in here and not any(entry.spoken or entry.card for entry in since):
        await answers.undo(latest.undo, partial(present, exchange, said=said))
    else:
        offer = await answers.offer_undo(latest.undo)
        await finish(exchange, Step(parts={new_id(): offer}, undo=latest.undo), said)
    return True
