"""A small model's briefing: plain text to read and write, and one thing at a time."""

from dataclasses import dataclass, field

from righto.agent.briefing import Briefing, Question, noted
from righto.agent.guiding import notation, primer
from righto.agent.guiding.grounding import Grounds
from righto.agent.model import Message, ToolCall
from righto.agent.progress import Progress
from righto.agent.words import content, has_condition
from righto.dispatch import ERROR
from righto_tools.kit import Tool
from righto_tools.kit.sentence import Arguments

MOST_FAILURES = 2  # After these it only flails.
LISTS = {"list_todos", "list_reminders"}  # It misreports them, so they stand without comment.
LOOK_FIRST = "\n(Look that up first.)"


@dataclass
class Guide(Briefing):
    put_off: list[ToolCall] = field(default_factory=list)

    def read(self, written: Message, progress: Progress) -> Message:
        said = written if written.calls else notation.read(written.text, self.tools)
        if LISTS.intersection(progress.read) and said.text != notation.CANNOT:
            said = said.model_copy(update={"text": ""})
        # The lessons have it weigh a condition in a comment, however that was worded.
        conditional = written.text.startswith("#") or has_condition(self.exchange.request.text)
        return said.model_copy(update={"calls": self._paced(said.calls, progress, conditional)})

    def _paced(
        self, calls: list[ToolCall], progress: Progress, conditional: bool
    ) -> list[ToolCall]:
        """A change that follows a look-up is chosen anew, once the result is known.

        Unless it is `conditional`, the model may then neither drop it nor swap its tool.
        """
        looks = [c for c in calls if c.name in self.tools and self.tools[c.name].read_only]
        made = {(c.name, c.arguments) for message in progress.messages for c in message.calls}
        if looks and calls[0] is looks[0] and (looks[0].name, looks[0].arguments) not in made:
            self.put_off = [call for call in calls if call not in looks]
            return looks
        planned = {call.name for call in self.put_off} - {name for name, _ in made}
        if not planned or conditional:
            return calls
        return [call for call in calls if call.name in planned or call in looks] or self.put_off

    def vet(self, tool: Tool, arguments: Arguments, turn: list[Message]) -> Arguments:
        asked = self.exchange.request.text
        before = [m.text for m in self.earlier if m.role == "user"][-1:]
        results = [m.text for m in turn if m.role == "tool" and not m.text.startswith(ERROR)]
        recent = "\n".join([*before, asked, *results])
        whole = "\n".join([recent, *(m.text for m in (*self._facts(), *self.earlier))])
        return Grounds(self.exchange.me.clock, asked, recent, whole).keep(tool, arguments)

    def is_over(self, progress: Progress) -> bool:
        """Asked what comes after a change, it would think of another."""
        return progress.rests or progress.repeats > 0 or progress.failures >= MOST_FAILURES

    def _offered(self) -> list[Tool]:
        return [each for tool in super()._offered() for each in tool.stands_for or [tool]]

    def _compose(self, turn: list[Message]) -> Question:
        """Facts come first, where a server caches them. Any that bear on the message come again."""
        asked, facts = self.exchange.request.text, self._facts()
        if has_condition(asked):
            turn = [*noted(turn[:1], LOOK_FIRST), *turn[1:]]
        apt = [fact for fact in facts if self.earlier and content(fact.text) & content(asked)]
        talk = notation.write([*facts, *self.earlier, *apt, *turn], self.tools)
        return primer.instructions(self.tools), [*primer.lessons(), *talk], []

    def _facts(self) -> list[Message]:
        return [Message(role="user", text=f"(Saved fact: {f.text})") for f in self.facts or ()]
