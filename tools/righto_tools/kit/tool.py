"""A tool is declared once, as a typed function with a docstring. The rest derives from that."""

import asyncio
import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, TypedDict, Unpack, get_args, get_origin, get_type_hints, overload

from pydantic import BaseModel, ConfigDict, Field, PydanticUserError, ValidationError, create_model

from righto_tools.kit.change import Change
from righto_tools.kit.me import Me
from righto_tools.kit.record import Item
from righto_tools.kit.refusal import Refusal
from righto_tools.kit.reply import Reply
from righto_tools.kit.sentence import Arguments, Sentence

HIDDEN = sentinel("HIDDEN")
"""In a parameter's `Annotated`, keeps it from the model: it is for buttons and commands."""

AS_SAID = sentinel("AS_SAID")
"""In a parameter's `Annotated`, marks a time that the model copies from the message."""


@dataclass(frozen=True)
class IfAsked:
    """In a parameter's `Annotated`, signs that a request wants it, besides its own words.

    A `{}` in the pattern stands for the value's first word, which then counts only there.
    """

    pattern: str


NAME = re.compile(r"[a-z][a-z0-9_]{0,63}")  # What every model accepts, and a command can name.
STRICT = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)

Templates = str | Sentence | Sequence[str | Sentence]


class Options(TypedDict, total=False):
    """What `@tool(...)` takes."""

    read_only: bool  # It changes nothing, so it runs without asking.
    outside: bool  # It sends free text to another service, and so may be slow.
    private: bool  # Its answer is for the asker alone, even when it reads none of their records.
    for_model: bool  # False keeps it to commands, sentences and buttons.
    commands: Templates  # Such as "todo add {text}".
    sentences: Templates  # Whole messages that lead to it with no model.
    about: type[Item]  # The kind of item whose words its form starts from.
    stands_for: Sequence[Tool]  # A guided model gets these in its place.
    examples: Sequence[str]  # Sentences or commands for the help. Each must lead to this tool.
    describe: Callable[..., str]  # Words the card, from any of the arguments and `me`.
    needs: str  # A setting without which the tool is off.
    resumes: bool  # Once it is confirmed and has run, the model goes on with its result.


@dataclass
class Tool:
    """One thing that Righto can do, for `people` or else everyone. `Options` explains the rest."""

    function: Callable[..., Any]
    name: str
    description: str
    read_only: bool = False
    outside: bool = False
    private: bool = False
    for_model: bool = True
    commands: Sequence[Sentence] = ()
    sentences: Sequence[Sentence] = ()
    about: type[Item] | None = None
    stands_for: Sequence[Tool] = ()
    examples: Sequence[str] = ()
    describe: Callable[..., str] | None = None
    needs: str = ""
    people: frozenset[str] | None = None
    resumes: bool = False

    @cached_property
    def plans(self) -> bool:
        """Whether it only plans a Change. If not, and not read-only, calling it has an effect."""
        returns = self._hints.get("return")
        return Change in (returns, *get_args(returns))

    @property
    def title(self) -> str:
        return self.name.replace("_", " ")

    @cached_property
    def parameters(self) -> type[BaseModel]:
        fields: dict[str, Any] = {}
        for name, parameter in inspect.signature(self.function).parameters.items():
            if name != "me":
                default = ... if parameter.default is parameter.empty else parameter.default
                about = next((x for x in self._extras(name) if isinstance(x, str)), None)
                fields[name] = (self._hints.get(name, str), Field(default, description=about))
        return create_model(self.name, __config__=STRICT, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        """What the model is told, in as few bytes as carry the meaning."""
        schema = _lean(self.parameters.model_json_schema())
        schema.pop("additionalProperties")
        for name in self.parameters.model_fields:
            if HIDDEN in self._extras(name):
                del schema["properties"][name]
        return {"name": self.name, "description": self.description, "parameters": schema}

    @property
    def properties(self) -> dict[str, dict[str, Any]]:
        """The schema of each parameter that the model sees, in order."""
        given = self.schema["parameters"].get("properties", {})
        return {name: each if isinstance(each, dict) else {} for name, each in given.items()}

    @property
    def required(self) -> Sequence[str]:
        return list(self.schema["parameters"].get("required", ()))

    @cached_property
    def as_said(self) -> set[str]:
        return {name for name in self._hints if AS_SAID in self._extras(name)}

    @cached_property
    def if_asked(self) -> dict[str, IfAsked]:
        return {n: x for n in self._hints for x in self._extras(n) if isinstance(x, IfAsked)}

    def validate(self, arguments: Arguments) -> Arguments:
        """The arguments as their declared types, or a Refusal that names the wrong one."""
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            valid = self.parameters.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]) if first["loc"] else ""
            if first["type"] == "extra_forbidden":
                known = ", ".join(self.properties) or "nothing"
                raise Refusal(f"{self.name} has no “{name}”. It takes {known}.") from None
            if first["type"] == "missing" and len(first["loc"]) == 1:
                raise Refusal(f"{self.name} needs “{name}”.", name) from None
            raise Refusal(f"I can't use that {name}: {first['msg'].lower()}.", name) from None
        return {name: getattr(valid, name) for name in given}

    def summary(self, me: Me, arguments: Arguments) -> str:
        """What the card says of a call with valid arguments. `describe` may refuse it instead."""
        if not self.describe:
            return f"Run {self.title}"
        wanted = inspect.signature(self.describe).parameters
        takes_all = any(each.kind is each.VAR_KEYWORD for each in wanted.values())
        with_defaults = self.parameters.model_construct(**arguments)
        given = {name: value for name, value in with_defaults if takes_all or name in wanted}
        return self.describe(**given, **({"me": me} if "me" in wanted else {}))

    async def run(self, me: Me, arguments: Arguments) -> Reply | Change:
        """Calls the function with valid arguments. Only dispatch and the test kit do this."""
        if self._takes_me:
            arguments = {**arguments, "me": me}
        if inspect.iscoroutinefunction(self.function):
            result = await self.function(**arguments)
        else:
            result = await asyncio.to_thread(self.function, **arguments)
        if isinstance(result, Reply | Change):
            return result
        return Reply(text="Done." if result is None else str(result))

    def serves(self, person: str) -> bool:
        return self.people is None or person in self.people

    def check(self) -> None:
        """Raises a TypeError that names the first mistake in the declaration."""
        try:
            mistake = next(self._mistakes(), "")
        except NameError as error:
            mistake = f"has a parameter or a type that can't be used: {error}"
        except PydanticUserError:
            mistake = "takes a type that JSON can't carry. Use str, int, float, bool, Literal, list"
        except re.error:
            mistake = "has a command, sentence or pattern whose brackets don't match"
        if mistake:
            raise TypeError(f"The tool {self.name} {mistake.rstrip('.')}.")

    def _mistakes(self) -> Iterator[str]:
        if not NAME.fullmatch(self.name):
            yield "needs a name of up to 64 small letters, digits and underscores"
        if inspect.isgeneratorfunction(self.function) or inspect.isasyncgenfunction(self.function):
            yield "must return its answer, not yield it"
        for name, parameter in inspect.signature(self.function).parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                yield f"must take each argument by its own name, which “{parameter}” does not"
            if self._hints.get(name) is Me and name != "me":
                yield f"must call its parameter “{name}” “me” to be given the person"
        for signs in self.if_asked.values():
            re.compile(signs.pattern)
        fields = self.parameters.model_fields
        if self.read_only and self.plans:
            yield "returns a Change, so it is not read_only"
        if self.needs and not self.needs.startswith("RIGHTO_"):
            yield f"needs {self.needs}, but tools see only settings that start with RIGHTO_"
        if self.describe and not callable(self.describe):
            yield "needs a function for describe, such as lambda text: f'Post {text}'"
        for each in inspect.signature(self.describe).parameters.values() if self.describe else ():
            if each.name not in (*fields, "me") and each.kind is not each.VAR_KEYWORD:
                yield f"has no parameter “{each.name}”, which its describe takes"
        for way in (each for each in (*self.commands, *self.sentences) if not each.refine):
            given = {*way.fixed, *(slot.rpartition("_")[0] for slot in way.pattern.groupindex)}
            for name in sorted(given - set(fields)):
                yield f"has no parameter “{name}”, which “{way.template}” fills"
            for name in (name for name in self.required if name not in given):
                yield f"needs “{name}”, so “{way.template}” must have {{{name}}} in it"

    @cached_property
    def _takes_me(self) -> bool:
        return "me" in inspect.signature(self.function).parameters

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    def _extras(self, name: str) -> tuple[Any, ...]:
        hint = self._hints.get(name)
        return get_args(hint)[1:] if get_origin(hint) is Annotated else ()


@overload
def tool(function: Callable[..., Any], /) -> Tool: ...


@overload
def tool(**options: Unpack[Options]) -> Callable[[Callable[..., Any]], Tool]: ...


def tool(
    function: Callable[..., Any] | None = None, /, **options: Unpack[Options]
) -> Tool | Callable[[Callable[..., Any]], Tool]:
    """Declares a tool. The docstring's first paragraph describes it, to people and the model.

    A parameter named `me` gets the person. `Annotated[str, "words"]` describes any other.
    A tool that is neither `read_only` nor declared to return a Change has an outside effect, and
    is not called until the person confirms.
    """
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"@tool has no option “{unknown[0]}”. It takes {known}.")

    def declare(function: Callable[..., Any]) -> Tool:
        if not inspect.isroutine(function):
            raise TypeError("@tool goes on a function, and its options are given by name.")
        about = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        if not about:
            raise TypeError(f"The tool {function.__name__} needs a docstring.")
        fields: dict[str, Any] = {**options, "examples": _listed(options.get("examples", ()))}
        fields["commands"] = _templates(options.get("commands", ()))
        fields["sentences"] = _templates(options.get("sentences", ()))
        return Tool(function, function.__name__, about, **fields)

    return declare if function is None else declare(function)


def _listed(given: Templates) -> Sequence[str | Sentence]:
    return [given] if isinstance(given, str | Sentence) else given


def _templates(given: Templates) -> list[Sentence]:
    return [Sentence(x.removeprefix("/")) if isinstance(x, str) else x for x in _listed(given)]


def _lean(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Drops titles, defaults and "or null": leaving an argument out says the same."""
    lean = {key: value for key, value in schema.items() if key not in ("title", "default")}
    choices = [each for each in lean.get("anyOf", ()) if each != {"type": "null"}]
    if len(choices) == 1:
        del lean["anyOf"]
        lean |= choices[0]
    if "properties" in lean:
        lean["properties"] = {name: _lean(each) for name, each in lean["properties"].items()}
    return lean
