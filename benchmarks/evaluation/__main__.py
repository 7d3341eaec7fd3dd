"""Runs the evaluation against any Chat Completions endpoint. OPENAI_API_KEY is passed on to it."""

import argparse
import asyncio
import os
from collections import Counter
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from benchmarks.evaluation import held_out, tuning
from benchmarks.evaluation.judging import claims, false_claims, faults
from benchmarks.evaluation.labels import Conversation
from benchmarks.evaluation.playing import Player, Transcript
from benchmarks.evaluation.relay import Relay
from tests.office import Office

SETS = {"tuning": tuning.KINDS, "held-out": held_out.KINDS}
NOT_DECLINED = r"\A(?!.*\b(can.t|cannot) do that)"
LONGEST = 600  # characters of one text in a printed transcript


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.evaluation", description=__doc__)
    parser.add_argument("--url", required=True, help="such as http://127.0.0.1:8080/v1")
    parser.add_argument("--model", required=True)
    parser.add_argument("--set", choices=SETS, default="tuning")
    parser.add_argument("--sentences", choices=("on", "off"), default="off")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="these conversations or kinds")
    parser.add_argument("--timeout", default="600", help="seconds for one model call")
    parser.add_argument("--saved", type=Path, help="a folder of answers to add to and replay")
    return parser.parse_args()


async def main(options: argparse.Namespace) -> None:
    chosen = [
        (kind, replace(talk, shows=[*talk.shows, NOT_DECLINED]) if kind == "chit-chat" else talk)
        for kind, talks in SETS[options.set].items()
        for talk in talks
        if not options.only or {kind, talk.name}.intersection(options.only)
    ]
    if not chosen:
        raise SystemExit(f"The {options.set} set has no such conversation or kind.")
    if options.saved:
        options.saved.mkdir(parents=True, exist_ok=True)
    played = []
    async with Relay(options.url, options.saved) as relay:
        settings = {
            "OPENAI_BASE_URL": relay.origin,
            "OPENAI_API_KEY": os.environ.get("OPENAI_API_KEY", "none"),
            "RIGHTO_MODEL": options.model,
            "RIGHTO_MODEL_TIMEOUT": options.timeout,
            "RIGHTO_SENTENCES": str(options.sentences == "on"),
            "RIGHTO_LEASE_SECONDS": "60",
            "PYTHONPATH": os.environ.get("PYTHONPATH"),
        }
        async with Office(**settings) as office:
            for kind, talk in chosen:
                transcript = await Player(office, relay).play(talk)
                played.append((kind, talk, transcript))
                print(retold(talk, transcript), flush=True)
            print(summary(played))


def retold(talk: Conversation, transcript: Transcript) -> str:
    wrong, lines = faults(talk, transcript), []
    for exchange in transcript.exchanges:
        lines.append(f"> {exchange.said}")
        for call in exchange.model:
            lines += [f"  result: {_cut(result)!r}" for result in call.results]
            lines += [f"  model: {_cut(each)!r}" for each in (call.text, *call.calls) if each]
        lines.append(indent(_cut(exchange.shown, 2 * LONGEST), "< "))
    lines += [f"! {_cut(fault)}" for fault in wrong]
    return f"{'WRONG' if wrong else 'right'}  {talk.name}\n" + indent("\n".join(lines), "    ")


def _cut(text: str, most: int = LONGEST) -> str:
    return text if len(text) <= most else f"{text[:most]}… ({len(text) - most:,} more characters)"


def summary(played: list[tuple[str, Conversation, Transcript]]) -> str:
    total = Counter(kind for kind, _, _ in played)
    right = Counter(kind for kind, talk, transcript in played if not faults(talk, transcript))
    exchanges = [(talk, each) for _, talk, transcript in played for each in transcript.exchanges]
    calls = [call for _, each in exchanges for call in each.model]
    prefixes = {call.prefix for call in calls}
    figures = {
        **{kind: f"{right[kind]} of {total[kind]}" for kind in total},
        "right": f"{right.total()} of {total.total()} ({right.total() / total.total():.0%})",
        "unconfirmed changes": sum(len(each.unconfirmed) for _, each in exchanges),
        "false claims written": sum(len(claims(*each)) for each in exchanges),
        "false claims shown": sum(len(false_claims(*each)) for each in exchanges),
        "model calls per message": f"{len(calls) / len(exchanges):.2f}",
        "calls replayed": f"{sum(call.replayed for call in calls)} of {len(calls)}",
        "bytes before history": ", ".join(str(len(each.encode())) for each in prefixes),
    }
    return "\n" + "\n".join(f"{name:<26}{figure}" for name, figure in figures.items())


if __name__ == "__main__":
    asyncio.run(main(arguments()))
