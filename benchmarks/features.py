"""Every feature through every interface that offers it, as a person's lists grow.

A time runs from the act (for a form, submitting it) until the answer shows: a card for a change
asked in words, and otherwise the result. The model answers at once, and the weather is cached.
"""

import argparse
import time
from collections import defaultdict
from functools import partial
from statistics import median

from benchmarks import rig, seeding
from benchmarks.catalogue import FEATURES, NAMED, Feature
from benchmarks.table import Table, ms
from benchmarks.ways import WAYS, Chat, Desk, Sample, chatting
from righto.settings import Settings
from righto.toolbox import load_tools

SIZES = (25, 250, 5000)
ENOUGH = 0.25  # seconds on one cell, after which it takes no further sample
DEADLINE = 220

Medians = dict[str, dict[str, dict[int, float]]]  # by feature, interface and size


async def typical(sample: Sample, repeats: int) -> float:
    began, waits = time.monotonic(), [await sample()]
    while len(waits) < repeats and time.monotonic() - began < ENOUGH:
        waits.append(await sample())
    return median(waits)


def cells(desk: Desk, chat: Chat, features: list[Feature]) -> list[tuple[str, str, Sample]]:
    return [
        ("open Home", "Home", desk.open_home),
        ("open a form", "button", partial(desk.open_form, NAMED["edit_todo"].control)),
        *((each.name, *way) for each in features for way in desk.ways(each, chat).items()),
    ]


async def benchmark(features: list[Feature], sizes: list[int], repeats: int) -> None:
    medians: Medians = defaultdict(lambda: defaultdict(dict))
    problems, deadline = [], time.monotonic() + DEADLINE
    async with rig.default_office() as office, chatting(office) as chat:
        for size in sizes:
            desk = Desk(office, await seeding.belongings(size, size))
            for name, way, sample in cells(desk, chat, features):
                if time.monotonic() > deadline:
                    problems.append(f"out of time at {size:,} items, from {name} on")
                    break
                try:
                    if size == sizes[0]:
                        await sample()  # Loads whatever the feature imports.
                    medians[name][way][size] = await typical(sample, repeats)
                except (AssertionError, TimeoutError) as error:
                    problems.append(f"{name} by {way} at {size:,} items: {error!r:.400}")
        report(medians, sizes)
    tools = {tool.name for tool in load_tools(Settings.load({}))}
    print("Tools with no row:", ", ".join(sorted(tools - NAMED.keys())))
    if problems:
        raise SystemExit("\n".join(f"Not timed: {each}" for each in problems))


def report(medians: Medians, sizes: list[int]) -> None:
    def cell(by_size: dict[int, float]) -> str:
        times = (f"{by_size[size] * 1000:.0f}" if size in by_size else "?" for size in sizes)
        return "/".join(times) if by_size else "·"

    def worst(name: str) -> float:
        return max(wait for by_size in medians[name].values() for wait in by_size.values())

    print(f"Median ms with {'/'.join(map(str, sizes))} to-dos and as many reminders, worst first")
    print(f"{'':<28}" + "".join(f"{way:>12}" for way in WAYS))
    for name in sorted(medians, key=worst, reverse=True):
        print(f"{name:<28}" + "".join(f"{cell(medians[name].get(way, {})):>12}" for way in WAYS))

    table = Table("median", "slowest")
    for size in sizes:
        for way in ("sentence", "") if size == sizes[0] else ("",):
            waits = [
                by_size[size]
                for ways in medians.values()
                for each, by_size in ways.items()
                if size in by_size and way in ("", each)
            ]
            if waits:
                goal = ("median < 10 ms", median(waits) < 0.01)
                target, met = goal if way else ("all within Slack's 3 s", max(waits) < 3)
                name = f"{way or 'everything'}, {size:,} items"
                table.row(name, ms(median(waits)), ms(max(waits)), target=target, met=met)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--size", type=int, nargs="+", default=SIZES, help="items of each kind")
    options.add_argument("--repeats", type=int, default=5, help="the most samples for one cell")
    options.add_argument("--only", default="", help="the features whose name holds this")
    args = options.parse_args()
    if not all(21 <= size < 10_000 for size in args.size):
        options.error("a size must be from 21, which fills a page, to 9,999")
    features = [each for each in FEATURES if args.only in each.name]
    rig.run(benchmark(features, list(args.size), args.repeats))


if __name__ == "__main__":
    main()
