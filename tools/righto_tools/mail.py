"""Sending email through the operator's SMTP server. It is off until RIGHTO_SMTP_HOST is set."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from righto_tools.kit import Me, Refusal, Unavailable, tool

if TYPE_CHECKING:
    from aiosmtplib import SMTP

PREFIX = "RIGHTO_SMTP_"
PORTS = {"starttls": 587, "tls": 465, "none": 25}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
MOST_RECIPIENTS = 10
LONGEST_SUBJECT = 200
LONGEST_BODY = 10_000
CONNECT_SECONDS = 15
SEND_SECONDS = 35

# Narrower than the standard: quotes, % and ! let one address be routed on to another domain.
DOMAIN = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.){1,8}[a-z][a-z0-9-]{1,62}"
ADDRESS = re.compile(rf"(?=.{{1,64}}@)[\w+'=&#-]+(?:\.[\w+'=&#-]+)*@{DOMAIN}", re.I | re.ASCII)
NAMED = re.compile(r'(?<![^ ,;])(?:"[^"@\n]*" *|[^<>,;@"\n]*)<([^<>]*)>')
# Controls, and the overrides that make text read otherwise on the card than it is.
UNSEEN = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e]")


@dataclass(frozen=True)
class Account:
    host: str
    port: int
    security: str
    sender: str
    user: str
    password: str = field(repr=False)
    authority: str
    domains: tuple[str, ...]

    @classmethod
    def read(cls, settings: Mapping[str, str]) -> "Account":
        """Raises a ValueError that names the setting at fault."""

        def get(name: str) -> str:
            return settings.get(PREFIX + name, "")

        def require(holds: object, name: str, fix: str) -> None:
            if not holds:
                raise ValueError(f"{PREFIX}{name} is {'wrong' if get(name) else 'not set'}: {fix}.")

        host, user, authority = get("HOST"), get("USER"), get("CA_FILE")
        require(re.fullmatch(r"[\w.-]+|::1", host), "HOST", "it is a name such as smtp.example.com")
        security = get("SECURITY").lower() or ("tls" if get("PORT") == "465" else "starttls")
        require(security in PORTS, "SECURITY", "it is starttls, tls or none")
        port = get("PORT") or str(PORTS[security])
        require(port.isdecimal() and 0 < int(port) < 65536, "PORT", "it is a number such as 587")
        sender = NAMED.sub(r"\1", get("FROM") or user)
        require(ADDRESS.fullmatch(sender), "FROM", "it is the address that mail comes from")
        require(user or not get("PASSWORD"), "USER", "the password needs it")
        require(get("PASSWORD") or not user, "PASSWORD", f"{PREFIX}USER needs it")
        exposed = user and security == "none" and host not in LOOPBACK
        require(not exposed, "SECURITY", "a password is sent only over starttls or tls")
        require(not authority or Path(authority).is_file(), "CA_FILE", "there is no such file")
        domains = tuple(
            each.lstrip("@") for each in re.findall(r"[^\s,;]+", get("DOMAINS").lower())
        )
        fit = all(re.fullmatch(DOMAIN, each) for each in domains) and (
            domains or not get("DOMAINS")
        )
        require(fit, "DOMAINS", "it looks like example.com,example.org")
        return cls(host, int(port), security, sender, user, get("PASSWORD"), authority, domains)


@dataclass(frozen=True)
class Letter:
    """What the card shows and what is sent both come from this."""

    author: str
    to: list[str]
    subject: str
    body: str

    @classmethod
    def write(cls, me: Me, to: str, subject: str, body: str) -> "Letter":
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


@tool(outside=True, describe=_card, needs=f"{PREFIX}HOST")
async def send_email(
    me: Me, to: Annotated[str, "email addresses; never guess one"], subject: str, body: str
) -> str:
    """Send a plain-text email."""
    import aiosmtplib

    account, letter = Account.read(me.settings), Letter.write(me, to, subject, body)
    message = EmailMessage()
    message["From"] = Address(f"{letter.author} via Righto", addr_spec=account.sender)
    message["To"] = ", ".join(letter.to)
    message["Subject"] = letter.subject
    message["Date"] = format_datetime(me.clock.now)
    message["Message-ID"] = make_msgid(domain=account.sender.partition("@")[2])
    message.set_content(letter.body, cte="quoted-printable")
    async with _session(account) as smtp:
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
    async with _session(Account.read(settings)):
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


@asynccontextmanager
async def _session(account: Account) -> AsyncIterator["SMTP"]:
    import aiosmtplib

    smtp = aiosmtplib.SMTP(
        hostname=account.host,
        port=account.port,
        username=account.user or None,
        password=account.password or None,
        use_tls=account.security == "tls",
        start_tls=account.security == "starttls",  # Left unset, it would go on without TLS.
        cert_bundle=account.authority or None,
    )
    try:
        try:
            await asyncio.wait_for(smtp.connect(), CONNECT_SECONDS)
        except (aiosmtplib.SMTPException, OSError) as error:
            raise Unavailable(f"I sent nothing: {_diagnose(error)}.") from None
        yield smtp
        with suppress(aiosmtplib.SMTPException, OSError):  # The email has gone, whatever this does.
            await smtp.quit(timeout=2)
    finally:
        smtp.close()


def _diagnose(error: Exception) -> str:
    import aiosmtplib

    if any(isinstance(each, ssl.SSLCertVerificationError) for each in (error, error.__cause__)):
        return f"the mail server's certificate is not trusted (see {PREFIX}HOST, {PREFIX}CA_FILE)"
    if isinstance(error, aiosmtplib.SMTPAuthenticationError) or "AUTH" in str(error):
        return f"the mail server refused the login (see {PREFIX}USER, {PREFIX}PASSWORD)"
    if isinstance(error, ssl.SSLError) or re.search("TLS|SSL", str(error)):
        return f"the mail server does not offer that kind of TLS (see {PREFIX}SECURITY)"
    return f"the mail server can't be reached (see {PREFIX}HOST, {PREFIX}PORT)"
