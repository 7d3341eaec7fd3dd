"""Runs every check at once, and reports them in order. One that fails does not stop the rest."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping

from righto.doctor import servers, services, storage
from righto.doctor.findings import Finding, Verdict, fail, ok, printable
from righto.settings import Settings, SettingsError, read_environment
from righto.spelling import misspelt

Check = Callable[[Settings], AsyncIterator[Finding]]

MODEL = "OPENAI_API_KEY OPENAI_BASE_URL RIGHTO_MODEL RIGHTO_MODEL_API"
# Each check waits for the settings beside it: a default in place of a wrong address would send
# a token to a server that it was not meant for.
CHECKS: dict[str, tuple[Check, str]] = {
    "Slack bot": (services.slack_bot, "SLACK_BOT_TOKEN SLACK_API_URL"),
    "Slack events": (
        services.slack_events,
        "SLACK_APP_TOKEN SLACK_SIGNING_SECRET SLACK_API_URL RIGHTO_PUBLIC_URL",
    ),
    "Redis": (storage.redis, "REDIS_URL RIGHTO_REDIS_OPTIONS"),
    "Tools": (services.tools, ""),
    "MCP": (servers.mcp_servers, ""),
    "Email": (services.email, ""),
    "Weather": (services.weather, "RIGHTO_WEATHER_URL RIGHTO_GEOCODING_URL"),
    "Model": (services.model, MODEL),
}


async def report() -> bool:
    """Prints the findings, and says whether all is well."""
    failures = 0
    async for topic, (verdict, text) in examine(read_environment()):
        print(f"{verdict:<4}  {topic:<12}  {text}", flush=True)
        failures += verdict is Verdict.FAIL
    print(f"\n{failures} to fix." if failures else "\nRighto is ready.")
    return not failures


async def examine(environment: Mapping[str, str]) -> AsyncIterator[tuple[str, Finding]]:
    settings, wrong = Settings.sift(environment)
    faults = settings.missing() | wrong | misspelt(environment)
    rounds = {
        topic: asyncio.create_task(_run(check, settings, set(needs.split()) & set(faults)))
        for topic, (check, needs) in CHECKS.items()
    }
    for verdict, text in [*map(fail, faults.values())] or [ok("All are well formed.")]:
        yield "Settings", Finding(verdict, printable(text, environment))
    failed: dict[str, str] = {}
    for topic, findings in rounds.items():
        for verdict, text in await findings:
            if verdict is Verdict.FAIL and failed.setdefault(text, topic) != topic:
                verdict, text = Verdict.SKIP, f"Fix what {failed[text]} reports first."
            yield topic, Finding(verdict, printable(text, environment))


async def _run(check: Check, settings: Settings, unmet: set[str]) -> list[Finding]:
    if unmet:
        return [Finding(Verdict.SKIP, f"Fix {' and '.join(sorted(unmet))} first.")]
    found = []
    try:
        async for finding in check(settings):
            found.append(finding)
    except SettingsError as error:
        found.append(fail(str(error)))
    except Exception as error:
        found.append(fail(f"The check broke off ({type(error).__name__}). Review its settings."))
    return found
