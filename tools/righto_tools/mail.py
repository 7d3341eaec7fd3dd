"""Sending email through the operator's SMTP server. It is off until RIGHTO_SMTP_HOST is set."""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from typing import Annotated

lazy import aiosmtplib

from righto_tools.kit import Me, Refusal, Unavailable, tool
from righto_tools.smtp import ADDRESS, NAMED, PREFIX, Account, session

MOST_RECIPIENTS = 10
LONGEST_SUBJECT = 200
LONGEST_BODY = 10_000
SEND_SECONDS = 35

# Controls, and the overrides that make text read otherwise on the card than it is.
UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e]")


@dataclass(frozen=True)
class Letter:
    """What the card shows and what is sent both come from this."""

    author: str
    to: list[str]
    subject: str
    body: str

    @classmethod
    def write(cls, me: Me, to: str, subject: str, body: str) -> Letter:
        recipients = _recipients(to, Account.read(me.settings).domains)
        body = body.replace("\r\n", "\n")
        for name, text, most in ("subject", subject, LONGEST_SUBJECT), ("body", body, LONGEST_BODY):
            if not 0 < len(text) <= most:
                raise Refusal(f"An email needs a {name}, of up to {most:,} characters.", name)
            if UNSEEN.search(text):
                raise Refusal(f"The {name} holds a control character, so I won't send it.", name)
        # Mail programs decode "=?…?=" in a header, into words that the card did not show.
        if "\n" in subject or "=?" in subject:
            raise Refusal("A subject is one line of plain text, without “=?”.", "subject")
        # People choose their own names, so the signature also has their id.
        name = " ".join(re.sub(rf"{UNSEEN.pattern}|[=<>@]", " ", me.profile.name).split())
        author = name[:60] or me.id
        signed = f"{body}\n\nSent by Righto on behalf of {author} ({me.id})."
        return cls(author, recipients, subject, signed)


def _card(me: Me, to: str, subject: str, body: str) -> str:
    letter = Letter.write(me, to, subject, body)
    return f"Send an email to {', '.join(letter.to)}\nSubject: {letter.subject}\n\n{letter.body}"


@tool(
    outside=True,
    describe=_card,
    needs=f"{PREFIX}HOST",
)
async def send_email(
    me: Me, to: Annotated[str, "email addresses; never guess one"], subject: str, body: str
) -> str:
    """Send a plain-text email."""
    account, letter = Account.read(me.settings), Letter.write(me, to, subject, body)
    message = EmailMessage()
    message["From"] = Address(f"{letter.author} via Righto", addr_spec=account.sender)
    message["To"] = ", ".join(letter.to)
    message["Subject"] = letter.subject
    message["Date"] = format_datetime(me.clock.now)
    message["Message-ID"] = make_msgid(domain=account.sender.partition("@")[2])
    message.set_content(letter.body, cte="quoted-printable")
    async with session(account) as smtp:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                refused, _ = await smtp.send_message(
                    message, sender=account.sender, recipients=letter.to
                )
        except aiosmtplib.SMTPRecipientsRefused:
            raise Refusal(f"The mail server refused {to}, so nothing was sent.") from None
        except (aiosmtplib.SMTPException, OSError) as error:
            if 400 <= (code := getattr(error, "code", 0)) < 600:
                why = f"The mail server refused the email (code {code}), so it was not sent."
                raise Unavailable(why) from None
            raise Unavailable(
                f"The mail server stopped answering, so I can't tell whether “{subject}” was sent. "
                "I won't try again, so please check."
            ) from None
    sent = f"Sent “{subject}” to {', '.join(each for each in letter.to if each not in refused)}"
    return f"{sent}, but the mail server refused {', '.join(refused)}" if refused else sent


def check_settings(settings: Mapping[str, str]) -> None:
    """Raises a ValueError if email is set up wrongly, or only in part."""
    if any(name.startswith(PREFIX) for name in settings):
        Account.read(settings)


async def check_login(settings: Mapping[str, str]) -> None:
    """Connects and logs in, sending nothing. Raises Unavailable with the setting to look at."""
    async with session(Account.read(settings)):
        pass


def _recipients(to: str, domains: tuple[str, ...]) -> list[str]:
    """The bare addresses in a list such as "Bob <bob@example.com>, eve@example.com"."""
    too_many = Refusal(f"An email needs 1 to {MOST_RECIPIENTS} addresses.", "to")
    if len(to) > 100 * MOST_RECIPIENTS:
        raise too_many
    words = re.findall(r"[^ ,;]+", NAMED.sub(r" \1 ", to))
    found: dict[str, str] = {}
    for address in (word.removeprefix("mailto:") for word in words if word != "and"):
        if not ADDRESS.fullmatch(address):
            raise Refusal(f"“{address}” is not an email address like ann@example.com.", "to")
        if domains and address.partition("@")[2].lower() not in domains:
            raise Refusal(f"I may email only {', '.join(domains)}, so not {address}.", "to")
        found.setdefault(address.lower(), address)
    if not 0 < len(found) <= MOST_RECIPIENTS:
        raise too_many
    return list(found.values())
