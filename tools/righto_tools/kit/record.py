"""What a person stores."""

from datetime import datetime
from typing import ClassVar, Self

from pydantic import BaseModel, Field

from righto_tools.kit.refusal import Refusal
from righto_tools.kit.scene import Source
lazy from righto_tools.kit.change import Change
lazy from righto_tools.kit.me import Me


class Record(BaseModel):
    """One stored thing, as versioned JSON. Left without a key, it gets the person's next number.

    A subclass names its `kind`. When its stored shape changes it raises the default of `v`, and
    reads the older shapes in a pydantic "before" validator.
    """

    kind: ClassVar[str]
    noun: ClassVar[str] = "item"
    limit: ClassVar[int] = 10_000

    key: str = Field(default="", exclude=True)
    v: int = 1
    wake_at: datetime | None = None

    @classmethod
    def load(cls, key: str, stored: str) -> Self:
        return cls.load_all({key: stored})[0]

    @classmethod
    def load_all(cls, stored: dict[str, str]) -> list[Self]:
        known = cls.model_fields["v"].default
        records = [cls.model_validate_json(each) for each in stored.values()]
        for key, record in zip(stored, records, strict=True):
            if record.v > known:
                raise Refusal(f"A newer Righto saved this {cls.noun}, so I can't read it safely.")
            vars(record).update(key=key, v=known)
        return records

    async def wake(self, me: Me) -> Change:
        """Runs once `wake_at` has come. The change must move it, clear it or delete the record."""
        raise NotImplementedError(f"{type(self).__name__} sets wake_at, so it must define wake()")

    def retime(self, me: Me) -> bool:
        """Follows a new time zone or new preferences, and says whether that changed it."""
        return False


class Item(Record):
    """A record that people name by its number or its words."""

    text: str
    source: Source | None = None

    longest_text: ClassVar[int] = 4000

    @classmethod
    def check_text(cls, text: str, field: str = "text") -> str:
        if not text.strip():
            raise Refusal(f"What is it about? A {cls.noun} needs some text.", field)
        if len(text) > cls.longest_text:
            limit = f"A {cls.noun} can have up to {cls.longest_text:,} characters"
            raise Refusal(f"{limit}, and that has {len(text):,}.", field)
        return text

    @property
    def number(self) -> int:
        return int(self.key)
