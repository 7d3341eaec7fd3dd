"""A small model's briefing: plain text to read and write, and one thing at a time."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from righto.agent.briefing import Briefing, Question, noted
from righto.agent.guiding import grounding, notation, primer
from righto.agent.guiding.steering import Steering
from righto.agent.guiding.talk import LISTS, Talk, well_formed
from righto.agent.guiding.weighing import findings
from righto.agent.history import new_call
from righto.agent.model import Message
from righto.agent.progress import NOTHING_DONE, Progress
from righto.agent.words import content, has_condition
from righto_tools.kit import Tool
from righto_tools.kit.sentence import Arguments

MOST_FAILURES = 2  # After these it only flails.
LOOK_FIRST = "\n(Look that up first.)"
# Otherwise it looks for an app to find the recipe with.
FROM_MEMORY = "\n(Call add_todo for each of its usual ingredients.)"
IN_PART_OURS = re.compile(r"(?i)\b(?:and|remind me|timer?)\b")
FOR_A_RECIPE = re.compile(
    r"(?i)(?:\brecipe\b.{,80}\b(?:ingredients|what (?:i|we)\b)"
    r"|\b(?:add|put) (?:all )?(?:the )?(?:ingredients (?:for|of)|what(?:ever)? goes)\b)"
    r".{,60}\blist\b"
)


@dataclass
class Guide(Briefing):
    def read(self, written: Message, progress: Progress) -> Message:
        said = written if written.calls else notation.read(written.text, self.tools)
        if LISTS.intersection(progress.read) and said.text != notation.CANNOT:
            said = said.model_copy(update={"text": ""})  # It misreports what they hold.
        # The lessons have it weigh a condition in a comment, however that was worded.
        self._steering.weighs = written.text.startswith("#")
        return said

    def objection(self, said: Message, progress: Progress) -> str:
        """None to a question back, or to saying that no tool fits where that may well be so."""
        calls, talk = well_formed(said.calls), self._talk(progress.messages)
        declines = said.text == notation.CANNOT and not IN_PART_OURS.search(talk.message)
        holds_back = declines or said.text.endswith("?")
        if progress.asked or progress.changed or holds_back or len(calls) < len(said.calls):
            return ""
        return self._steering.objection(calls, talk) if talk.is_english else ""

    def revise(self, said: Message, progress: Progress) -> Message:
        if len(calls := well_formed(said.calls)) < len(said.calls):
            return said  # It will be told so.
        calls = self._steering.to_make(calls, self._talk(progress.messages))
        made = [new_call(call.tool, json.dumps(call.arguments)) for call in calls]
        text = "" if made and not said.calls else said.text
        if said.calls and not (made or progress.asked or progress.changed):
            text = NOTHING_DONE
        return said.model_copy(update={"calls": made, "text": text})

    def vet(self, tool: Tool, arguments: Arguments, turn: list[Message]) -> Arguments:
        return grounding.keep(tool, arguments, self._talk(turn))

    def is_over(self, progress: Progress) -> bool:
        """Asked what comes after a change, it would think of another."""
        has_asked = progress.asked and not progress.failing
        return (
            progress.rests
            or has_asked
            or progress.repeats > 0
            or progress.failures >= MOST_FAILURES
        )

    @cached_property
    def _steering(self) -> Steering:
        return Steering(self.tools)

    def _offered(self) -> list[Tool]:
        return [each for tool in super()._offered() for each in tool.stands_for or [tool]]

    def _compose(self, turn: list[Message]) -> Question:
        """Facts come first, where a server caches them. Any that bear on the message come again."""
        talk = self._talk(turn)
        hint = FROM_MEMORY if FOR_A_RECIPE.search(talk.message) else ""
        if has_condition(talk.message):
            hint, turn = LOOK_FIRST, noted(turn, findings(talk))
        turn = [*noted(turn[:1], hint), *turn[1:]]
        apt = [f for f in talk.facts if self.earlier and content(f.text) & content(talk.message)]
        messages = notation.write([*talk.facts, *self.earlier, *apt, *turn], self.tools)
        return primer.instructions(self.tools), [*primer.lessons(), *messages], []

    def _talk(self, turn: list[Message]) -> Talk:
        facts = [Message(role="user", text=f"(Saved fact: {f.text})") for f in self.facts or ()]
        return Talk(self.exchange.me.clock, self.exchange.request.text, facts, self.earlier, turn)
