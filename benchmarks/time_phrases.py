"""Score time parsers on a file of labelled phrases.

    python benchmarks/time_phrases.py FILE [--failures]

Each line of FILE is JSON with "text", "now", "tz" and "expect", which is {"at": ...},
{"date": ...} or {"next": [...]} as `righto when` prints them. dateparser and recurrent are scored
too if they are installed; they are not dependencies of Righto.
"""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.rrule import rrulestr
lazy import dateparser
lazy from recurrent.event_parser import RecurringEvent

from righto_tools.when import answer

Case = dict[str, Any]
# The wall-clock times that a phrase means, in ISO form; none if it is refused.
Parser = Callable[[str, datetime], list[str]]


def with_righto(text: str, now: datetime) -> list[str]:
    found = answer(text, now)
    return [] if "error" in found else as_list(found)


def with_dateparser(text: str, now: datetime) -> list[str]:
    settings = {
        "RELATIVE_BASE": now.replace(tzinfo=None),
        "PREFER_DATES_FROM": "future",
        "TIMEZONE": str(now.tzinfo),
        "TO_TIMEZONE": str(now.tzinfo),
        "RETURN_AS_TIMEZONE_AWARE": False,
    }
    found = dateparser.parse(text, languages=["en"], settings=settings)
    return [found.isoformat(timespec="seconds")] if found else []


def with_recurrent(text: str, now: datetime) -> list[str]:
    now = now.replace(tzinfo=None)
    found = RecurringEvent(now_date=now).parse(text)
    if isinstance(found, str):
        moments = islice(rrulestr(found, dtstart=now).xafter(now), 4)
        return [moment.isoformat(timespec="seconds") for moment in moments]
    return [found.isoformat(timespec="seconds")] if found else []


def as_list(reply: Case) -> list[str]:
    [value] = reply.values()
    return value if isinstance(value, list) else [value]


def judge(parser: Parser, case: Case) -> tuple[str, float, list[str]]:
    """The verdict, the seconds taken and what the parser said."""
    now = datetime.fromisoformat(case["now"]).replace(tzinfo=ZoneInfo(case["tz"]))
    started = perf_counter()
    try:
        found = parser(case["text"], now)
    except Exception:
        if parser is with_righto:
            raise
        found = []
    seconds = perf_counter() - started
    expected = as_list(case["expect"])
    if parser is not with_righto:  # the others cannot answer with a bare date
        found = [moment[: len(expected[0])] for moment in found]
    return "right" if found == expected else "wrong" if found else "refused", seconds, found


def report(name: str, parser: Parser, kind: str, cases: list[Case], show_failures: bool) -> None:
    judge(parser, cases[0])  # loads the parser
    results = [judge(parser, case) for case in cases]
    verdicts = Counter(verdict for verdict, _, _ in results)
    shares = "".join(f"{verdicts[v] / len(cases):>10.1%}" for v in ("right", "refused", "wrong"))
    micros = median(seconds for _, seconds, _ in results) * 1e6
    print(f"{kind:<11}{name:<12}{len(cases):>6}{shares}{micros:>11.0f}")
    for case, (verdict, _, found) in zip(cases, results, strict=True):
        if show_failures and verdict != "right":
            print(f"  {verdict}: {case['text']!r} at {case['now']}: {found}, not {case['expect']}")


def main() -> None:
    options = argparse.ArgumentParser(description="Score time parsers on labelled phrases.")
    options.add_argument("file", type=Path)
    options.add_argument("--failures", action="store_true", help="list what Righto gets wrong")
    args = options.parse_args()
    cases = [json.loads(line) for line in args.file.read_text("utf-8").splitlines() if line.strip()]

    parsers = {"Righto": with_righto}
    for name, parser in (("dateparser", with_dateparser), ("recurrent", with_recurrent)):
        if find_spec(name):
            parsers[name] = parser
        else:
            print(f"{name} is not installed, so it is left out.")
    print(f"{'':<23}{'cases':>6}{'right':>10}{'refused':>10}{'wrong':>10}{'median µs':>11}")
    for kind, repeats in (("one-off", False), ("repeating", True)):
        if chosen := [case for case in cases if ("next" in case["expect"]) == repeats]:
            for name, parser in parsers.items():
                report(name, parser, kind, chosen, args.failures and parser is with_righto)


if __name__ == "__main__":
    main()
