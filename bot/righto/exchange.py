"""One request being answered: who may see what, and committing it together with the change."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Mapping

from righto.jobs import DM, Address, Post, Refresh, Request, Retime, Say, new_id
from righto.store import Conflict, Queue, Reads, Transaction
from righto.worker import Work
from righto_tools.kit import Me, Preferences, Reply

ATTEMPTS = 20
DRAFT = "draft"
RESPONSES = 3  # A response URL takes five: these, a draft and a pointer to the DM.
PRIVATE = Reply(text="That's just for you, so I've answered in our DM.")
GOES_ON = Reply(text="I've gone on in our DM.")
UNSEEN_KINDS = frozenset({"card", "profile"})


class Exchange[R: Request]:
    def __init__(self, work: Work, request: R, me: Me) -> None:
        self.work = work
        self._request = request
        self.me = me
        self.shown = False
        self.lead: Callable[[Post], None] = lambda post: None
        self._posts: list[Post] = []
        self._writing = asyncio.Lock()
        self._finished = False
        self._shows = 0
        self._silent = isinstance(request, Say) and request.progress is None
        self._drafted: Post | None = self._post({}) if work.retaken else None

    @property
    def request(self) -> R:
        return self._request

    @property
    def public(self) -> bool:
        """Whether others would read what is shown now."""
        return self.request.address.public and not self.request.moved

    @property
    def conversation(self) -> str:
        return DM if self.request.moved else self.request.conversation

    def spot(self, private: bool = False) -> tuple[Address, str]:
        """The address and the id of the message that the answer goes in."""
        request = self.request
        if self._moves(private):
            return Address(), f"{request.message}-dm"
        return request.address, request.message

    def part(self) -> str:
        return self.request.part or new_id()

    def show(self, parts: Mapping[str, Reply], *, private: bool, seed: str = "") -> None:
        """Adds to the answer, with the next commit. What is private leaves a channel for the DM."""
        request, post = self.request, self._post(parts, private)
        post.seed = seed
        self.lead(post)
        if self._moves(private):
            post.fallback = request.alone
            cards = {key: _in_a_note(reply) for key, reply in parts.items() if reply.asks}
            if not request.moved or (cards and request.address.public):
                post.then = request.aside(PRIVATE if request.address.public else GOES_ON)
                post.then.parts.update(cards)
            request.moved = True
        self._shows += 1
        self.send(post)

    def send(self, post: Post) -> None:
        """Sends a post with the next commit."""
        self._posts.append(post)

    async def draft(self, reply: Reply) -> None:
        """Shows something for the meantime. The next thing that is shown replaces it."""
        async with self._writing:
            if not self._finished:
                self._drafted = post = self._post({DRAFT: reply})
                post.draft = True
                tx = self.work.store.begin(self.request.person)
                self._enqueue(tx, post)
                await self.work.commit(tx)

    async def attempt[T](
        self,
        build: Callable[[Transaction], Awaitable[T]],
        *,
        finish: bool = True,
        retry: Container[str] | None = None,
    ) -> T:
        """Builds a step and commits it, anew whenever a record (of a kind in `retry`) has changed.

        Unless it finishes the job, the request as it then stands is saved with it, so a worker
        that takes over goes on from there.
        """
        left = ATTEMPTS
        while True:
            before = self.request.model_copy()
            tx = self.work.store.begin(before.person)
            try:
                result = await build(tx)
                await self._commit(tx, finish)
                return result
            except Exception as error:
                self._request, left = before, left - 1
                if not (left and isinstance(error, Conflict)):
                    raise
                if retry is not None and error.kind not in retry:
                    raise
            finally:
                self._posts = []

    async def _commit(self, tx: Transaction, finish: bool) -> None:
        async with self._writing:
            showing = bool(self._posts) or finish
            if showing and self._drafted:
                self._withdraw(self._drafted)
            for post in self._posts:
                post.first = self._begins(post)
                self._enqueue(tx, post)
            self._follow_up(tx)
            await self.work.commit(
                tx, finish=finish, progress=None if finish else self.request.dump()
            )
            self._finished = finish
            if showing:
                self._drafted, self._silent, self.shown = None, False, True

    def _begins(self, post: Post) -> bool:
        """Whether it is certain that nothing has been sent under the id of its message."""
        if "message" not in post.model_fields_set:  # It made up an id of its own.
            return True
        return self._silent and not self._drafted and post is self._posts[0]

    def _moves(self, private: bool) -> bool:
        address = self.request.address
        used_up = address.kind == "response" and self._shows >= RESPONSES
        return self.request.moved or used_up or (private and address.public)

    def _withdraw(self, draft: Post) -> None:
        same = next((post for post in self._posts if post.message == draft.message), None)
        if same:
            same.parts[DRAFT] = None
        elif draft.address.lasting:
            self.send(draft.model_copy(update={"parts": {DRAFT: None}, "draft": False}))

    def _follow_up(self, tx: Transaction) -> None:
        person, kinds = tx.person, {edit.kind for edit in tx.edits}
        if Preferences.kind in kinds:
            tx.enqueue(Queue.ACT, person, Retime(person=person).dump())
        # A press in Home redraws it anyway, with its receipt.
        if (
            self.me.profile.has_home
            and kinds - UNSEEN_KINDS
            and self.request.address.kind != "home"
        ):
            tx.enqueue(Queue.CHORE, f"home-{person}", Refresh(person=person).dump())

    def _post(self, parts: Mapping[str, Reply], private: bool = False) -> Post:
        address, message = self.spot(private)
        fallback = None if address.kind == "dm" else Address()
        return Post(
            person=self.request.person,
            message=message,
            address=address,
            parts=dict(parts),
            fallback=fallback,
        )

    def _enqueue(self, tx: Transaction, post: Post) -> None:
        queue, lane = Queue.POST, post.person
        if post.address.kind == "home":
            queue, lane = Queue.CHORE if self.request.unprompted else queue, f"home-{lane}"
        elif self.request.unprompted:
            queue = Queue.ALERT
        amends = post.address.lasting and not post.first
        reads = [Reads(tx.keys, post.person).note(post.note)] if amends else []
        tx.enqueue(queue, lane, post.dump(), reads=reads)


def _in_a_note(card: Reply) -> Reply:
    footer = "Nothing has happened yet. Press a button, or answer in our DM."
    return card.model_copy(update={"footer": footer})
