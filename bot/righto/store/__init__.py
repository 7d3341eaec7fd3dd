"""Everything that knows Redis: records, queues and the embedded server."""

from righto.store.connection import Link, StoreDown
from righto.store.queues import Queues, Ticket
from righto.store.records import Admission, Store
from righto.store.shelf import Ahead, Read, Reads, Shelf
from righto.store.transaction import Conflict, Full, LeaseLost, Queue, Queued, Transaction

__all__ = [
    "Admission",
    "Ahead",
    "Conflict",
    "Full",
    "LeaseLost",
    "Link",
    "Queue",
    "Queued",
    "Queues",
    "Read",
    "Reads",
    "Shelf",
    "Store",
    "StoreDown",
    "Ticket",
    "Transaction",
]
