"""Whether a Redis can be trusted with people's reminders."""

from dataclasses import dataclass

from righto.store.connection import Link, StoreDown

OLDEST = (6, 2)
ANY_KEY = "righto:{fitness}"


@dataclass(frozen=True)
class Fitness:
    """What a server says of itself. Hosts that hide a setting leave it None."""

    version: str
    eviction: str | None
    persists: bool | None

    def problems(self, disposable: bool) -> list[str]:
        found = []
        if tuple(int(part) for part in self.version.split(".")[:2]) < OLDEST:
            found.append(f"REDIS_URL is Redis {self.version}. Use 6.2 or later, or Valkey.")
        if self.eviction not in (None, "noeviction"):
            found.append(
                f"The Redis at REDIS_URL evicts keys when full ({self.eviction}), which would lose "
                "work. Set its maxmemory-policy to noeviction."
            )
        if self.persists is False and not disposable:
            found.append(
                "The Redis at REDIS_URL keeps nothing on disk, so a restart would lose everything. "
                "Set appendonly yes on it, or RIGHTO_REDIS_DISPOSABLE=true if that is fine."
            )
        return found


async def examine(link: Link) -> Fitness:
    info = await link.call("INFO", at=ANY_KEY)
    persists = True if info.get("aof_enabled") else await _snapshots(link)
    return Fitness(str(info["redis_version"]), info.get("maxmemory_policy"), persists)


async def _snapshots(link: Link) -> bool | None:
    try:
        config = await link.call("CONFIG GET", "save", at=ANY_KEY)
    except StoreDown:
        return None  # Most hosts turn CONFIG off.
    return bool(config["save"]) if "save" in config else None
