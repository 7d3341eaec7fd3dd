"""Run real workers under traffic and seeded faults, on loopback, and judge what is left.

    python -m benchmarks.faults [--seed N] [--reminders N] [--messages N] [--seconds N]

Exits with 1 if anything was lost, left doubled or shown to the wrong person. The seed fixes the
traffic and each schedule of faults, but not how they interleave.
"""

import argparse
import asyncio
import json
import sys
from dataclasses import asdict, fields

from benchmarks.faults.run import Plan, run


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for each in fields(Plan):
        parser.add_argument(f"--{each.name}", type=each.type, default=each.default)
    plan = Plan(**vars(parser.parse_args()))
    verdict, figures = asyncio.run(run(plan))
    for kind, findings in asdict(verdict).items():
        for finding in findings[:20] if kind != "repeated_ephemerals" else ():
            print(f"{kind}: {finding}", file=sys.stderr)
    counts = {kind: len(findings) for kind, findings in asdict(verdict).items()}
    print(json.dumps({"plan": asdict(plan), **counts, **figures}, indent=2))
    sys.exit(not verdict.clean)


main()
