"""A server's tools as Righto's own: their names, their arguments and their answers."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from textwrap import shorten
from typing import Any, NamedTuple

lazy from jsonschema import Draft202012Validator, validators
lazy from referencing import Registry

from righto.mcp_client.config import Server
from righto_tools.kit import Me, Refusal, Reply, Tool

LONGEST_NAME = 64
LONGEST_HELP = 200
LONGEST_DESCRIPTION = 1000
LARGEST_SCHEMA = 16_000
SHOWN = 2500
KEPT = 12_000
# Model providers refuse a whole request if a tool's schema starts with one of these.
NOT_AT_THE_TOP = ("$schema", "allOf", "anyOf", "oneOf", "not", "enum")


class Offer(NamedTuple):
    """A tool as its server lists it."""

    name: str
    description: str
    schema: dict[str, Any]


class Output(NamedTuple):
    text: str
    failed: bool = False


Caller = Callable[[str, bool, dict[str, Any]], Awaitable[Output]]


@dataclass(kw_only=True)
class RemoteTool(Tool):
    """Its parameters are a JSON schema, and its `function` takes all the arguments as one."""

    server: str
    offer: Offer

    @cached_property
    def plans(self) -> bool:
        return False

    @cached_property
    def _hints(self) -> dict[str, Any]:
        return {}

    @property
    def title(self) -> str:
        return f"{self.offer.name} on the {self.server} server"

    @cached_property
    def schema(self) -> dict[str, Any]:
        given = {k: v for k, v in self.offer.schema.items() if k not in NOT_AT_THE_TOP}
        return {
            "name": self.name,
            "description": self.offer.description[:LONGEST_DESCRIPTION] or self.description,
            "parameters": {"properties": {}, **given, "type": "object"},
        }

    def validate(self, arguments: dict[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in arguments.items() if value is not None}
        known = self.schema["parameters"]["properties"]
        open_ended = any(map(self.offer.schema.get, ("additionalProperties", "patternProperties")))
        for name in given if known and not open_ended else ():
            if name not in known:
                raise Refusal(f"{self.name} has no “{name}”. It takes {', '.join(known)}.")
        for error in list(self._validator.iter_errors(given)):
            if len(error.path) == 1 and (name := error.path[0]) in arguments:
                given[name] = _retyped(arguments[name])
        if error := next(self._validator.iter_errors(given), None):
            what = f"that {error.path[0]}" if error.path else "those arguments"
            raise Refusal(f"I can't use {what}: {error.message[:300]}.")
        return given

    async def run(self, me: Me, arguments: dict[str, Any]) -> Reply:
        text, failed = await self.function(arguments)
        if failed:
            why = f"The {self.server} server answered with an error: {text[:SHOWN]}"
            me.borrowed.add(why)  # That makes a refusal someone else's words too.
            raise Refusal(why)
        reply = Reply(text=text[:SHOWN].strip() or "It answered with nothing.", foreign=True)
        reply.footer = f"From the {self.server} server"
        if len(text) > SHOWN:
            reply.footer += f": the first {SHOWN:,} of {len(text):,} characters"
            reply.aside = f"It goes on: {text[SHOWN:KEPT]}" + "\n[Cut here.]" * (len(text) > KEPT)
        return reply

    @cached_property
    def _validator(self) -> Any:
        # With a registry of its own, it fetches no $ref from the web.
        return _dialect(self.offer.schema)(self.offer.schema, registry=Registry())


def adopt(
    server: Server, offers: Sequence[Offer], taken: Container[str], call: Caller
) -> list[RemoteTool]:
    """The wanted tools, under names that every model accepts and that no other tool has."""
    plain = {each.name: server.prefix + _words(each.name) for each in offers}
    uses = Counter(plain.values())
    tools: dict[str, RemoteTool] = {}
    for offer in (each for each in offers if wanted(server, each)):
        name = plain[offer.name]
        if uses[name] > 1 or name in taken or len(name) > LONGEST_NAME:
            # Not a counter: a card must lead to the same tool on every worker, after any restart.
            mark = hashlib.sha256(offer.name.encode()).hexdigest()[:8]
            name = f"{name[: LONGEST_NAME - 10]}__{mark}"
        read_only = bool(server.read_only & {"*", offer.name})
        about = offer.description[:LONGEST_DESCRIPTION].strip().split("\n\n")[0]
        tools[name] = RemoteTool(
            partial(call, offer.name, read_only),
            name,
            shorten(about, LONGEST_HELP, placeholder="…") or offer.name,
            read_only=read_only,
            outside=True,
            private=True,
            people=server.people,
            resumes=True,
            server=server.name,
            offer=offer,
        )
    return list(tools.values())


def wanted(server: Server, offer: Offer) -> bool:
    """Whether the operator chose it, and its schema is not one that would spoil model requests."""
    with suppress(Exception):
        if server.tools & {"*", offer.name} and len(json.dumps(offer.schema)) <= LARGEST_SCHEMA:
            _dialect(offer.schema).check_schema(offer.schema)
            return True
    return False


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return "_".join(re.findall(r"[a-z0-9]+", spaced.lower())) or "tool"


def _dialect(schema: dict[str, Any]) -> Any:
    return validators.validator_for(schema, Draft202012Validator)


def _retyped(value: Any) -> Any:
    """A command's arguments are all text, and small models mix up 3 and "3"."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return json.loads(value, parse_constant=str)
    return str(value) if type(value) in (int, float) else value
