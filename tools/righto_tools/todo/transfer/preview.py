"""What an import would leave out, line by line."""

from collections import defaultdict
from itertools import groupby

from righto_tools.kit import Row
from righto_tools.todo.transfer.sheet import Problem, Sheet
from righto_tools.when import say_count

IN_FULL = 15
QUOTED = 80


def problem_rows(sheet: Sheet) -> list[Row]:
    """The first few with their words, and all the rest as line numbers under each reason."""
    problems = sorted(sheet.problems)
    rows = [
        Row(text=f"Line {problem.line}{_verdict(problem)}", note=_quote(problem.words))
        for problem in problems[:IN_FULL]
    ]
    rest = defaultdict(list)
    for problem in problems[IN_FULL:]:
        rest[_verdict(problem)].append(problem.line)
    for verdict, lines in rest.items():
        rows.append(Row(text=f"Line{'s' if lines[1:] else ''} {_spans(lines)}{verdict}"))
    rows += [Row(text=remark) for remark in sheet.remarks]
    return [Row(text="Worth checking", heading=True), *rows] if rows else []


def tally(sheet: Sheet) -> str:
    skipped = {problem.line for problem in sheet.problems if problem.skipped}
    flagged = {problem.line for problem in sheet.problems} - skipped
    counts = {"skipped": len(skipped), "to check": len(flagged)}
    return "".join(f", {say_count(n, 'line')} {what}" for what, n in counts.items() if n)


def _verdict(problem: Problem) -> str:
    return f"{' skipped' if problem.skipped else ''}: {problem.why}"


def _quote(words: str) -> str:
    return words if len(words) <= QUOTED else f"{words[:QUOTED]}…"


def _spans(lines: list[int]) -> str:
    """[3, 4, 5, 9] is "3–5, 9"."""
    runs = ([n for _, n in run] for _, run in groupby(enumerate(lines), lambda x: x[1] - x[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
