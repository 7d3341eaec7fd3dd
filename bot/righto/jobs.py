"""The work that waits in Redis. Each job is JSON, and says all that any worker needs to do it."""

import secrets
import time
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from righto_tools.kit import Call, Reply, Scene, Task

DM = "dm"
HOME = Call(tool="show_overview")


def new_id() -> str:
    return secrets.token_hex(6)


def dm_conversation(thread: str = "") -> str:
    return f"{DM}-{thread}" if thread else DM


class Address(BaseModel):
    """Where a message goes. All but a channel are seen by one person only.

    A DM is the job's own person's unless `person` names another. A response answers a command or a
    press through its `url`, and may `replace` the message that was pressed.
    """

    kind: Literal["dm", "channel", "ephemeral", "response", "home"] = "dm"
    person: str = ""
    channel: str = ""
    thread: str = ""
    url: str = ""
    replace: bool = False

    @property
    def public(self) -> bool:
        return self.kind == "channel"

    @property
    def lasting(self) -> bool:
        """Whether a message sent here stays, and can be updated later."""
        return self.kind in ("dm", "channel")

    @property
    def beside(self) -> Address:
        """The address for a further message, which leaves this one as it is."""
        return Address() if self.kind == "home" else self.model_copy(update={"replace": False})


class Job(BaseModel):
    person: str

    def dump(self) -> str:
        return self.model_dump_json()


class Request(Job):
    """Something that a person did, at the moment `at`, in the channel `place`.

    The answer is the message `message` at `address`. If `part` is set, it replaces that part of
    the message. A turn in a channel has `moved` once it continues in the person's DM. Its
    words are in the front end's `markup` until a worker has read them.
    """

    id: str = Field(default_factory=new_id)
    at: float = Field(default_factory=time.time)
    received: float = Field(default_factory=time.time)
    address: Address = Field(default_factory=Address)
    place: str = ""
    in_thread: bool = False
    conversation: str = DM
    scene: Scene = Field(default_factory=Scene)
    message: str = Field(default_factory=new_id)
    part: str = ""
    markup: bool = False
    moved: bool = False
    unprompted: bool = False

    @property
    def alone(self) -> Address:
        """Where a further message reaches the person, and nobody else, right where they are."""
        if not self.address.public:
            return self.address.beside
        # Slack hides an ephemeral message in a thread that has no replies yet.
        thread = self.address.thread if self.in_thread else ""
        return Address(kind="ephemeral", channel=self.address.channel, thread=thread)

    def aside(self, reply: Reply) -> Post:
        return Post(person=self.person, address=self.alone, parts={"0": reply})

    def post(self, parts: dict[str, Reply | None]) -> Post:
        return Post(person=self.person, message=self.message, address=self.address, parts=parts)


class Say(Request):
    """A message, or a scheduled `task`. A turn that is taken over goes on from its `progress`."""

    type: Literal["say"] = "say"
    text: str = ""
    task: Task | None = None
    progress: dict[str, Any] | None = None


class Command(Request):
    """A slash command, under its standard name and without the slash."""

    type: Literal["command"] = "command"
    line: str


class Press(Request):
    """A button or a form, on a message of `owner`'s.

    `view` redraws what it was pressed on, and that redrawing carries the `receipt`.
    """

    type: Literal["press"] = "press"
    call: Call
    owner: str = ""
    view: Call | None = None
    receipt: Reply | None = None


class Perform(Request):
    """Confirmed calls with outside effects. The first may have run already if it was `started`."""

    type: Literal["perform"] = "perform"
    calls: list[Call]
    started: bool = False


class Post(Job):
    """Adds, replaces or (with None) removes parts of a message.

    The `first` has no earlier version to read. A `draft` may be dropped, an `echo` only brings an
    old message up to date, and a `recheck` only removes copies. `late` is added if the post leaves
    well after `due`. `seed` starts the history of a thread under it. If it is delivered, `then`
    follows; if it cannot be, it goes to `fallback` and `stop` runs.
    """

    type: Literal["post"] = "post"
    message: str = Field(default_factory=new_id)
    address: Address = Field(default_factory=Address)
    parts: dict[str, Reply | None] = Field(default_factory=dict)
    created: float = Field(default_factory=time.time)
    first: bool = False
    draft: bool = False
    echo: bool = False
    recheck: bool = False
    due: float | None = None
    late: str = ""
    seed: str = ""
    then: Post | None = None
    fallback: Address | None = None
    stop: Call | None = None

    @property
    def note(self) -> str:
        """The name under which its message is kept."""
        return f"message-{self.message}"


class Errand(Request):
    """A call that Righto makes for itself. With a `reason`, the person is told the outcome."""

    type: Literal["errand"] = "errand"
    call: Call
    reason: str = ""
    then: Post | None = None


class Wake(Job):
    type: Literal["wake"] = "wake"
    kind: str
    key: str


class Retime(Job):
    """The person's zone or preferences changed, so their records may have to follow."""

    type: Literal["retime"] = "retime"


class Refresh(Job):
    """Home is out of date."""

    type: Literal["refresh"] = "refresh"


class ProfileChange(Job):
    type: Literal["profile"] = "profile"
    news: dict[str, Any]


AnyJob = Say | Command | Press | Perform | Post | Errand | Wake | Retime | Refresh | ProfileChange
JOBS: TypeAdapter[AnyJob] = TypeAdapter(Annotated[AnyJob, Field(discriminator="type")])
