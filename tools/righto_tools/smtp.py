"""The operator's SMTP server: its settings, and a connection to it."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

lazy import aiosmtplib

from righto_tools.kit import Unavailable

PREFIX = "RIGHTO_SMTP_"
PORTS = {"starttls": 587, "tls": 465, "none": 25}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
CONNECT_SECONDS = 15

# Narrower than the standard: quotes, % and ! let one address be routed on to another domain.
DOMAIN = r"(?:[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?\.){1,8}[a-z][a-z0-9-]{1,62}"
ADDRESS = re.compile(rf"(?=.{{1,64}}@)[\w+'=&#-]+(?:\.[\w+'=&#-]+)*@{DOMAIN}", re.I | re.ASCII)
NAMED = re.compile(r'(?<![^ ,;])(?:"[^"@\n]*" *|[^<>,;@"\n]*)<([^<>]*)>')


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
    def read(cls, settings: Mapping[str, str]) -> Account:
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


@asynccontextmanager
async def session(account: Account) -> AsyncIterator[aiosmtplib.SMTP]:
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
    if any(isinstance(each, ssl.SSLCertVerificationError) for each in (error, error.__cause__)):
        return f"the mail server's certificate is not trusted (see {PREFIX}HOST, {PREFIX}CA_FILE)"
    if isinstance(error, aiosmtplib.SMTPAuthenticationError) or "AUTH" in str(error):
        return f"the mail server refused the login (see {PREFIX}USER, {PREFIX}PASSWORD)"
    if isinstance(error, ssl.SSLError) or re.search("TLS|SSL", str(error)):
        return f"the mail server does not offer that kind of TLS (see {PREFIX}SECURITY)"
    return f"the mail server can't be reached (see {PREFIX}HOST, {PREFIX}PORT)"
