"""A turn so far: what the model has called, and what came of it."""

import json
import re
from collections.abc import Callable, Mapping

from pydantic import BaseModel, Field

from righto.agent import claims
from righto.agent.model import Answer, Message, ToolCall
from righto.agent.prompt import NOTHING_TO_ADD, REPEATED, TOO_SOON
from righto.agent.words import has_condition
from righto.agent.written import WRITTEN_CALL
from righto.dispatch import ERROR, WAITING, Step
from righto_tools.kit import Call, Refusal, Tool, Unavailable
from righto_tools.kit.sentence import Arguments

MOST_CALLS = 50
LEFT_OUT = frozenset({"blank", "omit", "omitted", "not specified", "not given", "unspecified"})

NOTHING_DONE = "I have not set, added or changed anything."
NO_TOOL = "I found no tool for that, so I did nothing."
NO_ANSWER = "The model gave no answer. Try saying it another way."
# What answers the note after a card, or reads that card's result out.
NOT_FOR_THE_PERSON = re.compile(
    rf"(?:^|(?<=[.!] )){NOTHING_TO_ADD}[.!]?$|^{NOTHING_TO_ADD}\. |^.*The \w+ sees a card.*$",
    re.MULTILINE,
)

Vet = Callable[[Tool, Arguments, list[Message]], Arguments]


def fingerprint(call: Call) -> str:
    """The same for identical calls, whatever the order of their arguments."""
    return json.dumps([call.tool, call.arguments], sort_keys=True)


class Progress(BaseModel):
    """The first `logged` messages are in the conversation's history.

    It is `failing` if its latest step met an error, and `rests` if that only proposed changes.
    """

    messages: list[Message] = Field(default_factory=list)
    logged: int = 0
    steps: int = 0
    tokens: int = 0
    made: list[str] = Field(default_factory=list)
    changed: list[str] = Field(default_factory=list)
    read: list[str] = Field(default_factory=list)
    repeats: int = 0
    failures: int = 0
    failing: bool = False
    rests: bool = False
    shown: bool = False
    asked: bool = False
    foreign: bool = False
    outage: bool = False
    refusal: str = ""

    def admit(self, calls: list[ToolCall], tools: Mapping[str, Tool], vet: Vet) -> list[Call | str]:
        """Each call to make, or what to tell the model instead.

        A conditional change can't be chosen before the first look-up has its result, unless the
        condition is part of its own text.
        """
        chosen = [tools[call.name] for call in calls if call.name in tools]
        looks = any(tool.read_only for tool in chosen)
        too_soon = looks and not self.steps and any(has_condition(m.text) for m in self.messages)
        return [self._admit(call, at, tools, vet, too_soon) for at, call in enumerate(calls)]

    def _admit(
        self, call: ToolCall, at: int, tools: Mapping[str, Tool], vet: Vet, too_soon: bool
    ) -> Call | str:
        tool = tools.get(call.name)
        if not tool:
            return f"{ERROR}there is no tool named {call.name}."
        if too_soon and not tool.read_only and not has_condition(call.arguments):
            return TOO_SOON
        if at >= MOST_CALLS:
            return f"{ERROR}at most {MOST_CALLS} calls at once. This one was not made."
        try:
            made = Call(tool=call.name, arguments=json.loads(call.arguments or "{}"))
        except ValueError, RecursionError:
            return f"{ERROR}the arguments are malformed. Make the call again."
        given = {
            name: value
            for name, value in made.arguments.items()
            if name in tool.required or str(value).lower() not in LEFT_OUT
        }
        try:
            made.arguments = vet(tool, given, self.messages)
        except Refusal as refusal:
            self.refusal = str(refusal)
            return f"{ERROR}{refusal}"
        if (same := fingerprint(made)) in self.made:
            return REPEATED
        self.made.append(same)
        return made

    def advance(self, step: Step, answer: Answer, told: list[str]) -> None:
        self.steps += 1
        self.tokens += answer.tokens
        self.repeats += all(each == REPEATED for each in told)
        errors = [each.removeprefix(ERROR) for each in told if each.startswith(ERROR)]
        self.failing = bool(errors)
        self.failures += self.failing
        self.rests = not errors and bool(step.results) and all(r.proposal for r in step.results)
        self.changed += step.changed
        self.read += [r.call.tool for r in step.results if r.reply and r.private]
        self.asked |= bool(step.card)
        self.foreign |= step.foreign
        if step.results and self.refusal not in errors:
            self.refusal = "" if isinstance(step.refusal, Unavailable) else f"{step.refusal or ''}"
        self.outage |= any(isinstance(result.refusal, Unavailable) for result in step.results)

    def evidence(self, asked: str, changed_before: list[str]) -> claims.Evidence:
        texts = [message.text for message in self.messages]
        return claims.Evidence(
            asked=asked,
            changed=self.changed,
            changed_before=changed_before,
            read=self.read,
            waiting=" ".join(t.removeprefix(WAITING) for t in texts if t.startswith(WAITING)),
            figures=set(claims.FIGURE.findall(" ".join(texts))) if self.outage else None,
        )

    def last_words(
        self, answer: Answer | None, trouble: str, evidence: claims.Evidence, overclaimed: bool
    ) -> tuple[str, str]:
        """What is true of the model's answer, and what Righto has to add to it.

        If it `overclaimed` on its first try and never acted, even a bare "OK" would mislead.
        """
        prose, claimed = claims.truthful(answer.message.text if answer else "", evidence)
        claimed |= overclaimed and not self.changed
        if self.asked:
            prose = NOT_FOR_THE_PERSON.sub("", prose).strip()
        notes = [trouble]
        if answer and answer.cut_short:
            notes.append("The model's answer was cut short.")
        if (claimed or not prose) and self.refusal:
            notes.append(self.refusal)
        if claimed and not self.asked:
            notes.append("I did only what is shown." if self.changed else NOTHING_DONE)
        if not (prose or any(notes) or self.shown):
            lacks_tool = answer and WRITTEN_CALL.search(answer.message.text)
            notes.append(NO_TOOL if lacks_tool else NO_ANSWER)
        return prose, " ".join(filter(None, notes))
