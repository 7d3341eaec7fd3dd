"""`righto slack` beside baseline.py, on one fake Slack and a model that takes 500 ms.

The bots take turns. Each request is a DM from a different person, whom Righto already knows, with
a home town and three items of each kind. The fake geocoder finds any name at all, so a sentence
that captured junk as its place counts as answered, where a real one would send it to the model.
"""

import argparse
import json
import math
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from benchmarks import asks, rig, seeding
from benchmarks.asks import Ask
from benchmarks.stage import PATIENCE, Figures, Round, Stage
from benchmarks.table import Table, megabytes, ms, percentile, secs
from tests.fakes.model.requests import Request
from tests.fakes.worker import Worker

MODEL_SECONDS = 0.5
ROUNDS = 10


def prefix(request: Request) -> str:
    return json.dumps({"system": request.system, "tools": request.schemas})


def compare_cpu(table: Table, ours: list[Round], theirs: list[Round]) -> None:
    def row(name: str, cpu: float) -> None:
        ratio = cpu / mean(each.cpu for each in theirs)
        cells = ms(cpu), ms(cpu / ratio), f"{ratio:.2f}"
        table.row(name, *cells, target="ratio ≤ 0.5", met=ratio <= 0.5)

    name = f"CPU per turn, same tools, {ours[0].talkers} people talking"
    row(name, mean(each.cpu for each in ours))
    ratios = [a.cpu / b.cpu for a, b in zip(ours, theirs, strict=True)]
    table.row(f"  range of {len(ours)} rounds", "", "", f"{min(ratios):.2f} to {max(ratios):.2f}")
    row("  with Redis's", mean(each.cpu + each.redis_cpu for each in ours))


def report(ours: Figures, theirs: Figures, redis_memory: int) -> None:
    table = Table("Righto", "baseline", "ratio")

    def compare(
        name: str,
        figure: Callable[[Figures], float],
        show: Callable[[float], str],
        target: str = "",
        most: float = 0,
        ratio: float = 0,
    ) -> None:
        """The target is met at `most`, or else at `ratio` times the baseline's figure."""
        a, b = figure(ours), figure(theirs)
        met = a <= (most or ratio * b) and math.isfinite(a)
        table.row(name, show(a), show(b), f"{a / b:.2f}", target=target, met=met)

    def firsts(figures: Figures) -> list[float]:
        return [wait.first for wait in figures.waits]

    def charged(figures: Figures) -> float:
        usual = mean(firsts(theirs))
        return mean(usual if wait.refused else wait.first for wait in figures.waits)

    def in_calls(figures: Figures) -> float:
        return mean(wait.first for wait in figures.waits if wait.by_model) / MODEL_SECONDS

    def calls(figures: Figures) -> float:
        return len(figures.requests) / len(figures.waits)

    def opening(figures: Figures) -> float:
        return median(request.size for request in figures.requests if not request.step)

    two, whole = "{:.2f}".format, "{:,.0f}".format
    refusals = sum(wait.refused for wait in ours.waits)
    compare("first answer, mean", lambda f: mean(firsts(f)), ms, "ratio ≤ 1/3", ratio=1 / 3)
    compare(
        f"  with {refusals} refusals at the baseline's mean",
        charged,
        ms,
        "ratio ≤ 1/3",
        ratio=1 / 3,
    )
    compare("first answer, median", lambda f: median(firsts(f)), ms)
    if matched := [wait.first for wait in ours.waits if not wait.by_model]:
        name, middle = f"matched sentence ({len(matched)} of {len(ours.waits)})", median(matched)
        table.row(f"{name}, median", ms(middle), target="< 10 ms", met=middle < 0.01)
        table.row("  p95", ms(percentile(matched, 95)))
    if ours.requests:
        compare("first answer by the model, in model calls", in_calls, two, "≤ 1.05", most=1.05)
        compare("model calls per request", calls, two, "≤ 1", most=1)
        compare("bytes per model request, before history", opening, whole, "≤ 8,000", most=8000)
        kinds = [len(set(map(prefix, each.requests))) for each in (ours, theirs)]
        table.row("  different prefixes", *map(str, kinds), target="1", met=kinds[0] == 1)
    compare_cpu(table, ours.quiet, theirs.quiet)
    compare_cpu(table, ours.busy, theirs.busy)
    compare("  bytes per model request, with history", lambda f: f.quiet[0].size, whole)
    crowd, half = f"{len(ours.crowd):,} at once", {"target": "ratio ≤ 0.5", "ratio": 0.5}
    compare(f"{crowd}: all have a first answer", lambda f: max(f.crowd).first, secs, **half)
    compare("  all have the final one", lambda f: max(w.last for w in f.crowd), secs, **half)
    compare(f"  answered in {PATIENCE} s", lambda f: sum(w.last < math.inf for w in f.crowd), whole)
    level = {"target": "ratio ≤ 1", "ratio": 1}
    compare("start, to connected", lambda f: median(f.connected), secs, **level)
    compare("start, to the first model answer", lambda f: median(f.answered), secs, **level)
    compare("memory after the ordinary requests", lambda f: f.memory, megabytes, **level)
    table.row("  Redis's, at the end", megabytes(redis_memory))


async def benchmark(requests: list[Ask], ours_python: Path, python: Path, size: float) -> None:
    async with rig.default_office() as office:
        office.model.delay, office.weather.anywhere = MODEL_SECONDS, True
        asks.script(office.model, [*asks.BUILT_IN, *requests])
        known = seeding.commands(rig.keys(office), await seeding.belongings(3, 3))
        stage, righto = Stage(office, known, size), office.worker
        righto.command = (ours_python.absolute(), *righto.command[1:])
        ours = await stage.measure(righto, requests)
        rightos_prefix = prefix(office.model.requests[-1])
        await righto.stop()

        baseline = Worker(office.slack, office.redis.url, office.model, **righto.env)
        baseline.command = (python.absolute(), Path(__file__).with_name("baseline.py").absolute())
        async with baseline:
            theirs = await stage.measure(baseline, requests)
            await baseline.stop()
            baseline.env["BASELINE_PREFIX"] = file = baseline.folder / "prefix.json"
            file.write_text(rightos_prefix, "utf-8")
            # A machine's speed drifts by the minute, so the bots alternate in short rounds.
            for _ in range(math.ceil(ROUNDS * min(size, 1))):
                await stage.measure_cpu(righto, ours)
                await stage.measure_cpu(baseline, theirs)
        report(ours, theirs, office.redis.client.info("memory")["used_memory_rss"])
        assert not office.model.unscripted, "the model was asked for more than its script holds"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("file", type=Path, nargs="?", help="JSON lines: text, area, writes")
    options.add_argument("--baseline-python", type=Path, required=True, metavar="PATH")
    options.add_argument(
        "--righto-python",
        type=Path,
        default=Path(sys.executable),
        metavar="PATH",
        help="one with only Righto's own dependencies, as deployed: redis-py imports what it finds",
    )
    options.add_argument("--all", action="store_true", help="also the lines used for tuning")
    options.add_argument("--size", type=float, default=1, help="0.1 runs a tenth of everything")
    args = options.parse_args()
    if not args.baseline_python.is_file():
        options.error(f"there is no Python at {args.baseline_python}")
    if args.size <= 0:
        options.error("--size must be more than 0")
    if not args.file:
        requests, source = asks.BUILT_IN, "the built-in set, which is half sentences by design"
    else:
        try:
            requests = asks.read(args.file, args.all)
        except (OSError, ValueError, KeyError) as error:
            options.error(f"{args.file} is not JSON lines with text and area: {error!r}")
        if not requests:
            options.error(f"{args.file} has no request for Righto's tools")
        requests = requests[:: max(1, round(1 / args.size))]
        source = f"{'all' if args.all else 'the odd'} lines of {args.file.name}"
    print(f"{len(requests)} requests from {source}")
    rig.run(benchmark(requests, args.righto_python, args.baseline_python, args.size))


if __name__ == "__main__":
    main()
