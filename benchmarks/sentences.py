"""Score the sentences that need no model on a file of labelled requests.

    python benchmarks/sentences.py FILE [--half even|odd|all] [--show]

Each line of FILE is JSON with "text", "area" (reminder, todo, time, calculator, weather or other)
and "writes" (true, false or null). Labels say nothing of arguments: read those with --show.
"""

import argparse
import json
from collections import Counter
from datetime import datetime
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any
from zoneinfo import ZoneInfo

from righto.settings import Settings
from righto.toolbox import load_tools
from righto_tools.kit import Clock, Tool

Case = dict[str, Any]

HALVES = {"even": slice(0, None, 2), "odd": slice(1, None, 2), "all": slice(None)}
# A word that the name of each tool in an area holds.
AREAS = {
    "reminder": ("reminder",),
    "todo": ("todo",),
    "time": ("time", "date"),
    "calculator": ("calculate",),
    "weather": ("weather",),
}


def contradicts(case: Case, tool: Tool) -> bool:
    in_area = any(word in tool.name for word in AREAS.get(case["area"], ()))
    return not in_area or case["writes"] not in (None, not tool.read_only)


def score(cases: list[Case], *, show: bool) -> None:
    tools, clock = load_tools(Settings.load()), Clock(datetime.now(ZoneInfo("UTC")))
    asked, matched = Counter(case["area"] for case in cases), Counter[str]()
    wrong, seconds = 0, []
    for case in sorted(cases, key=lambda case: case["area"]):
        start = perf_counter()
        call = tools.understand(case["text"], clock)
        seconds.append(perf_counter() - start)
        # A reminder with no time is matched only so that Righto can ask when, if it has no model.
        if call and (call.arguments.get("when") != "" or call.arguments.get("nag")):
            matched[case["area"]] += 1
            wrong += (is_wrong := contradicts(case, tools.tools[call.tool]))
            if show or is_wrong:
                mark = "WRONG" if is_wrong else "match"
                print(f"{mark} {case['area']}: {case['text']!r} -> {call.tool} {call.arguments}")
        elif show and case["area"] in AREAS:
            print(f"miss  {case['area']}: {case['text']!r}")
    for label, areas in [*((area, [area]) for area in AREAS), ("all five", list(AREAS))]:
        found, total = (sum(counts[area] for area in areas) for counts in (matched, asked))
        print(f"{label:<11}{found:>5} of {total:<5}{found / (total or 1):>7.1%}")
    print(f"{wrong} of {matched.total()} matches contradict their label")
    print(f"median {median(seconds) * 1000:.2f} ms a request")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--half", choices=HALVES, default="all", help="by line, counted from 0")
    parser.add_argument("--show", action="store_true", help="print every match and miss")
    arguments = parser.parse_args()
    lines = arguments.file.read_text("utf-8").splitlines()[HALVES[arguments.half]]
    score([json.loads(line) for line in lines if line.strip()], show=arguments.show)


if __name__ == "__main__":
    main()
