"""Where a request was made, and what the workspace around it can tell."""

from typing import Literal, Protocol

from pydantic import BaseModel, Field

from righto_tools.kit.reply import Link

LARGEST_FILE = 5_000_000


class Target(BaseModel):
    """A person or a channel that a message can be sent to."""

    kind: Literal["person", "channel"]
    id: str
    label: str
    thread: str = ""


class Source(BaseModel):
    """The message that a request is about. It is `borrowed` when its words became the text."""

    url: str
    borrowed: bool = False

    @property
    def link(self) -> Link:
        return Link(label="View message", url=self.url)


class Scene(BaseModel):
    """What came with a request. Only the envelope fills it, never the model.

    `mentions` maps each "@name" or "#name" in the text to its target. `here` is the place it was
    said in, unless that is the top of the person's own DM. `files` maps names to references.
    """

    mentions: dict[str, Target] = Field(default_factory=dict)
    here: Target | None = None
    source: Source | None = None
    files: dict[str, str] = Field(default_factory=dict)


class Workspace(Protocol):
    """Questions for the front end. Each raises a Refusal when it cannot answer."""

    async def reaches(self, person: str, target: Target) -> bool:
        """Whether the target is an active colleague, or a channel that the person belongs to."""

    async def read_thread(self, scene: Scene) -> list[tuple[str, str]]:
        """The author and text of each message in the thread that the request was made in."""

    async def read_file(self, scene: Scene, name: str) -> bytes:
        """A file sent with the request or, in the terminal, named in it.

        Reading stops one byte past LARGEST_FILE, so the caller can tell that it is too large.
        """
