"""Holds a small model's choice of tools to what was asked, and puts look-ups first."""

import re
from dataclasses import dataclass, field

from righto.agent.guiding.mending import mend
from righto.agent.guiding.misreading import NEEDS, misreading
from righto.agent.guiding.notation import Tools
from righto.agent.guiding.pointing import is_a_stranger, item_words
from righto.agent.guiding.talk import LISTS, Talk
from righto.agent.guiding.weighing import NO_ALTERNATIVE, is_ruled_out, is_there_already
from righto.agent.guiding.wishes import ANY_CHANGE, TAKEN_BACK, Wish, wishes
from righto.agent.words import content, has_condition
from righto_tools.kit import Call

MAY_NEED = "\n(If the condition holds, that needs {}. If not, say so.)"
OTHERWISE = re.compile(r"(?is)\b(?:otherwise|else)\b(?!,? (?:leave|don|no|forget))|\bif\b.*\bif\b")


@dataclass
class Steering:
    """For one turn. The model `weighs` a condition if its latest answer opened with a thought."""

    tools: Tools
    weighs: bool = False
    put_off: list[Call] = field(default_factory=list)

    def objection(self, calls: list[Call], talk: Talk) -> str:
        """What to tell a model that passed over something plainly asked for."""
        if note := misreading(calls, talk, self.tools):
            return note
        changes = self._changes(calls)
        names = _names([call for call in calls if not _edits_a_stranger(call, talk)])
        names |= set() if changes else _names(self.put_off)
        wanted = wishes(talk.message, calls) or (_owed(calls, talk) if changes else [])
        unmet = sorted({wish.tool for wish in wanted if not wish.is_met(names)})
        if self._is_conditional(talk):
            return MAY_NEED.format(" and ".join(unmet)) if unmet and changes else ""
        only_begins = names - LISTS and not changes and not talk.made
        if not unmet or only_begins:
            return ""
        in_part = any(wish.tool not in unmet for wish in wanted)
        return NEEDS.format(" and ".join(unmet) + " as well" * in_part)

    def to_make(self, calls: list[Call], talk: Talk) -> list[Call]:
        calls = self._paced(mend(calls, talk), talk)
        is_checked = talk.made and talk.is_english
        unwanted = self._unwanted(self._changes(calls), talk) if is_checked else []
        return [call for call in calls if call not in unwanted]

    def _paced(self, calls: list[Call], talk: Talk) -> list[Call]:
        """A change that follows a look-up is chosen anew, once the result is known.

        Unless it is conditional, the model may then neither drop it nor swap its tool.
        """
        changes = self._changes(calls)
        looks = [call for call in calls if call not in changes]
        if looks and calls[0] is looks[0] and looks[0] not in talk.made:
            self.put_off = changes
            return looks
        planned = _names(self.put_off) - _names(talk.made)
        if not planned or self._is_conditional(talk):
            return calls
        return [call for call in calls if call.tool in planned or call in looks] or self.put_off

    def _unwanted(self, changes: list[Call], talk: Talk) -> list[Call]:
        """Given a result and nothing left to do, it finds itself a change to make."""
        if not (self.put_off or self._changes(talk.made) or ANY_CHANGE.search(talk.message)):
            return [change for change in changes if not _echoes(change, talk.message)]
        if not has_condition(talk.message):
            return []
        wanted = {wish.tool for wish in wishes(talk.message, [])}
        is_astray = wanted and _names(changes).isdisjoint(wanted | _names(self.put_off))
        has_alternative = OTHERWISE.search(NO_ALTERNATIVE.sub("", talk.message))
        if (is_astray or is_ruled_out(talk)) and not has_alternative:
            return changes
        return [change for change in changes if is_there_already(change, talk)]

    def _is_conditional(self, talk: Talk) -> bool:
        return self.weighs or has_condition(talk.message)

    def _changes(self, calls: list[Call]) -> list[Call]:
        return [c for c in calls if not (c.tool in self.tools and self.tools[c.tool].read_only)]


def _echoes(change: Call, message: str) -> bool:
    """Whether its item, its time or the verb of its text is the person's own."""
    verb = str(change.arguments.get("text", "")).partition(" ")[0]
    return "when" in change.arguments or bool(
        (item_words(change) | content(verb)) & content(message)
    )


def _edits_a_stranger(call: Call, talk: Talk) -> bool:
    """Whether it would change, in place of adding, an item that it has never been shown."""
    return call.tool.startswith(("edit_", "snooze_")) and is_a_stranger(call, talk)


def _owed(calls: list[Call], talk: Talk) -> list[Wish]:
    """What the message before asked for, if it got only a question back."""
    asked_back = talk.earlier and talk.earlier[-1].text.endswith("?")
    ends_one = any(call.tool.startswith(("complete_", "remove_", "cancel_")) for call in calls)
    if ends_one or TAKEN_BACK.search(talk.message):
        return []
    return [wish._replace(as_well=()) for wish in wishes(talk.before, calls) if asked_back]


def _names(calls: list[Call]) -> set[str]:
    return {call.tool for call in calls}
