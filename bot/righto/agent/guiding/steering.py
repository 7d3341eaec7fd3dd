"""Holds a small model's choice of tools to what was asked, and puts look-ups first."""

import re
from dataclasses import dataclass, field

from righto.agent.guiding.grounding import is_no_time
from righto.agent.guiding.mending import mend
from righto.agent.guiding.notation import Tools
from righto.agent.guiding.pointing import item_words
from righto.agent.guiding.talk import LISTS, Talk
from righto.agent.guiding.weighing import is_ruled_out, is_there_already
from righto.agent.guiding.wishes import ANY_CHANGE, Wish, is_far_fetched, wishes
from righto.agent.words import content, has_condition
from righto_tools.kit import Call

NO_TIME = "\n(That is no time. Give the whole new wording as text=.)"
NO_SETTING = "\n(That changes no setting.)"
NEEDS = "\n(That needs {}.)"
MAY_NEED = "\n(If the condition holds, that needs {}. If not, say so.)"
FINISHED_ONES = Call(tool="list_todos", arguments={"done": True})
ASKS = re.compile(
    r"(?i)\?|\b(?:wh\w+|how|show|list|tell|see|read|give|any\w*|tasks|to-?dos|items|ones)\b"
)
TAKEN_BACK = re.compile(r"(?i)\b(?:never ?mind|forget|actually|instead|no|already|cancel)\b")
OTHERWISE = re.compile(r"(?is)\b(?:otherwise|else)\b(?!,? (?:leave|don|no|forget))|\bif\b.*\bif\b")


@dataclass
class Steering:
    """For one turn. The model `weighs` a condition if its latest answer opened with a thought."""

    tools: Tools
    weighs: bool = False
    put_off: list[Call] = field(default_factory=list)

    def objection(self, calls: list[Call], talk: Talk) -> str:
        """What to tell a model that passed over something plainly asked for."""
        if any(self._rewords_as_a_time(call, talk) for call in calls):
            return NO_TIME
        if not talk.made and any(is_far_fetched(call.tool, talk.recent) for call in calls):
            return NO_SETTING
        if calls == [FINISHED_ONES] and not ASKS.search(talk.message):
            # It took "both are done" for a question.
            return NEEDS.format("add_todo" if " add " in talk.message else "complete_todo")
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
        if not talk.is_english:
            return self._paced(calls, talk)
        calls = self._paced(mend(calls, talk), talk)
        unwanted = self._unwanted(self._changes(calls), talk) if talk.made else []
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
        if (is_astray or is_ruled_out(talk)) and not OTHERWISE.search(talk.message):
            return changes
        return [change for change in changes if is_there_already(change, talk)]

    def _rewords_as_a_time(self, call: Call, talk: Talk) -> bool:
        tool = self.tools.get(call.tool)
        if not (tool and {"item", "text"} <= tool.properties.keys()) or "text" in call.arguments:
            return False
        times = [str(call.arguments.get(name) or "") for name in tool.as_said]
        return any(is_no_time(each, item_words(call), talk.clock) for each in times)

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
    item = item_words(call)
    known = any(item & content(each) for items in talk.shown(call.tool) for each in items)
    return call.tool.startswith(("edit_", "snooze_")) and bool(item) and not known


def _owed(calls: list[Call], talk: Talk) -> list[Wish]:
    """What the message before asked for, if it got only a question back."""
    asked_back = talk.earlier and talk.earlier[-1].text.endswith("?")
    ends_one = any(call.tool.startswith(("complete_", "remove_", "cancel_")) for call in calls)
    if ends_one or TAKEN_BACK.search(talk.message):
        return []
    return [wish._replace(as_well=()) for wish in wishes(talk.before, calls) if asked_back]


def _names(calls: list[Call]) -> set[str]:
    return {call.tool for call in calls}
