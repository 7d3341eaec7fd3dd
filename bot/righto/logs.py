"""Structured logs: one JSON object a line, with no secret and no message text."""

import json
import logging
import sys
import traceback
from asyncio import CancelledError
from datetime import UTC, datetime
from pathlib import Path

logger = logging.getLogger("righto")


def event(name: str, level: int = logging.INFO, **facts: object) -> None:
    logger.log(level, name, extra={"facts": facts})


def warn(name: str, **facts: object) -> None:
    event(name, logging.WARNING, **facts)


def failure(name: str, error: BaseException, **facts: object) -> None:
    event(name, logging.ERROR, **facts, **_describe(error))


def configure(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_Lines())
    handler.addFilter(_is_news)
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    logger.setLevel(level.upper())


def _is_news(record: logging.LogRecord) -> bool:
    """APScheduler reports a job that a clean stop cancelled as an error."""
    return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


class _Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
        }
        if (facts := getattr(record, "facts", None)) is not None:
            line |= {"event": record.msg, **facts}
        else:
            # Libraries put payloads and URLs in their messages, so only the place is kept.
            line |= {"event": "library_error", "at": f"{record.name}:{record.funcName}"}
            if record.exc_info and record.exc_info[1]:
                line |= _describe(record.exc_info[1])
        return json.dumps(line, default=str)


def _describe(error: BaseException) -> dict[str, object]:
    """The kind of error and where it arose. Its own words may quote what someone typed."""
    frames = traceback.extract_tb(error.__traceback__)
    trace = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno}" for f in frames[-8:]]
    return {"error": type(error).__name__, "trace": trace}
