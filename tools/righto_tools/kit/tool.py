"""A tool is declared once, as a typed function with a docstring. The rest derives from that."""

import asyncio
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from righto_tools.kit.change import Change
from righto_tools.kit.me import Me
from righto_tools.kit.refusal import Refusal
from righto_tools.kit.reply import Reply
from righto_tools.kit.sentence import Arguments, Sentence

HIDDEN = object()
"""In a parameter's `Annotated`, keeps it from the model: it is for buttons and commands."""

STRICT = ConfigDict(extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True)


@dataclass
class Tool:
    """One thing that Righto can do. `tool` explains the fields."""

    function: Callable[..., Any]
    name: str
    description: str
    read_only: bool = False
    outside: bool = False
    private: bool = False
    for_model: bool = True
    commands: Sequence[Sentence] = ()
    sentences: Sequence[Sentence] = ()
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

    def validate(self, arguments: Arguments) -> Arguments:
        """The arguments as their declared types, or a Refusal that names the wrong one."""
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            valid = self.parameters.model_validate(given)
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0]) if first["loc"] else ""
            if first["type"] == "extra_forbidden":
                known = ", ".join(self.schema["parameters"]["properties"]) or "nothing"
                raise Refusal(f"{self.name} has no “{name}”. It takes {known}.") from None
            raise Refusal(f"I can't use that {name}: {first['msg'].lower()}.", name) from None
        return {name: getattr(valid, name) for name in given}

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

    @cached_property
    def _takes_me(self) -> bool:
        return "me" in inspect.signature(self.function).parameters

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    def _extras(self, name: str) -> tuple[Any, ...]:
        hint = self._hints.get(name)
        return get_args(hint)[1:] if get_origin(hint) is Annotated else ()


def tool(
    *,
    read_only: bool = False,
    outside: bool = False,
    private: bool = False,
    for_model: bool = True,
    commands: Sequence[str | Sentence] = (),
    sentences: Sequence[str | Sentence] = (),
    examples: Sequence[str] = (),
    describe: Callable[..., str] | None = None,
    needs: str = "",
) -> Callable[[Callable[..., Any]], Tool]:
    """Declares a tool. The docstring's first paragraph describes it, to people and the model.

    A parameter named `me` gets the person. `Annotated[str, "words"]` describes any other.
    A tool that is neither `read_only` nor declared to return a Change has an outside effect, and
    is not called until the person confirms what `describe(**arguments)` says.

    outside: it sends free text to another service, and so may be slow.
    private: its answer is for the asker alone, even when it reads none of their records.
    for_model: False keeps it to commands, sentences and buttons.
    commands: templates without the slash, such as "todo add {text}".
    examples: sentences or commands for the help. Each must lead to this tool.
    needs: a setting without which the tool is off.
    """

    def declare(function: Callable[..., Any]) -> Tool:
        about = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        if not about:
            raise TypeError(f"The tool {function.__name__} needs a docstring.")
        return Tool(
            function,
            function.__name__,
            about,
            read_only=read_only,
            outside=outside,
            private=private,
            for_model=for_model,
            commands=[Sentence(each) if isinstance(each, str) else each for each in commands],
            sentences=[Sentence(each) if isinstance(each, str) else each for each in sentences],
            examples=examples,
            describe=describe,
            needs=needs,
        )

    return declare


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
