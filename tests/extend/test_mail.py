"""Email, against a real SMTP server."""

import asyncio
import email.policy
import signal
import ssl
from contextlib import asynccontextmanager, suppress

import pytest
import pytest_asyncio
import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from hypothesis import example, given
from hypothesis import settings as hypothesis
from hypothesis import strategies as st

from righto.settings import Settings, SettingsError
from righto.toolbox import load_tools
from righto_tools import mail
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial
from tests.fakes.loopback import HOST, Changes, free_port
from tests.fakes.model import calls, says
from tests.office import Office

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:aiosmtpd")

LUNCH = {"to": "bob@example.com", "subject": "Lunch", "body": "At noon?"}


class Postbox:
    """Keeps what arrives. Some subjects and addresses make it misbehave."""

    def __init__(self):
        self.letters = []
        self.changes = Changes()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        letter = email.message_from_bytes(envelope.content, policy=email.policy.default)
        if letter["Subject"] == "Spam":
            return "554 No"
        letter.recipients = envelope.rcpt_tos
        letter.text = letter.get_content().replace("\r\n", "\n").removesuffix("\n")
        self.letters.append(letter)
        self.changes.notify()
        if letter["Subject"] == "Hang":
            await asyncio.Event().wait()
        if letter["Subject"] == "Drop":
            server.transport.abort()
        return "250 OK"

    def about(self, subject):
        return [each for each in self.letters if each["Subject"] == subject]


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    issuer, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    issuer.issue_cert(HOST).configure_cert(context)
    issuer.cert_pem.write_to_path(path := tmp_path_factory.mktemp("tls") / "ca.pem")
    return context, str(path)


@asynccontextmanager
async def mail_server(authority, security):
    box, (context, trusted) = Postbox(), authority

    def protocol():
        return SMTP(
            box,
            hostname="mail.test",
            tls_context=context if security == "starttls" else None,
            auth_require_tls=security == "starttls",
            authenticator=lambda *given: AuthResult(
                success=given[-1].password == b"hunter2", handled=False
            ),
        )

    wrapped = context if security == "tls" else None
    server = await asyncio.get_running_loop().create_server(protocol, HOST, 0, ssl=wrapped)
    box.settings = {
        "RIGHTO_SMTP_HOST": HOST,
        "RIGHTO_SMTP_PORT": str(server.sockets[0].getsockname()[1]),
        "RIGHTO_SMTP_USER": "righto@example.com",
        "RIGHTO_SMTP_PASSWORD": "hunter2",
        "RIGHTO_SMTP_CA_FILE": trusted,
        "RIGHTO_SMTP_DOMAINS": "Example.com, @example.org",
    }
    try:
        yield box
    finally:
        server.close()


@pytest_asyncio.fixture(scope="module")
async def box(authority):
    async with mail_server(authority, "starttls") as box:
        yield box


@pytest_asyncio.fixture(scope="module")
async def shared_office(box):
    async with Office(**box.settings) as office:
        yield office


def sender(box, **changed):
    return Trial(mail, settings=box.settings | {f"RIGHTO_SMTP_{k}": v for k, v in changed.items()})


async def test_what_the_card_shows_is_sent_once_it_is_confirmed(office, box, model, ann, general):
    letter = {"to": "Bob <bob@example.com>", "subject": "Café", "body": "Hi <b>,\n.\nAt noon?"}
    model.on("email Bob", calls(("send_email", letter)), says("Shall I?"))
    await ann.mention(general, "email Bob about the café")
    card = await ann.sees("to bob@example.com\nSubject: Café", "Shall I?", button="Confirm")
    assert card.channel == ann.dm
    assert not box.about("Café")

    await ann.press(card, "Confirm")
    await ann.press(card, "Confirm")
    await ann.sees("Sent “Café” to bob@example.com")
    [sent] = box.about("Café")
    assert sent.recipients == ["bob@example.com"]
    assert sent["From"] == "Ann via Righto <righto@example.com>"
    assert sent.text == f"Hi <b>,\n.\nAt noon?\n\nSent by Righto on behalf of Ann ({ann.id})."
    assert sent.text in card.text.replace("&lt;", "<").replace("&gt;", ">")
    assert "hunter2" not in office.worker.output


async def test_an_address_outside_the_operators_domains_gets_no_card(ann):
    await ann.command("/righto send_email to=eve@example.net subject=Hi body=There")
    assert not (await ann.sees("only example.com, example.org")).buttons


async def test_a_crash_in_the_middle_of_a_send_is_owned_up_to_and_not_repeated(
    office, box, model, ann
):
    letters = [("send_email", LUNCH | {"subject": each}) for each in ("Before", "Hang", "After")]
    model.on("send all three", calls(*letters), says("Shall I?"))
    await ann.say("send all three")
    await ann.press(await ann.sees("Shall I?", button="Confirm"), "Confirm")
    await box.changes.until(lambda: box.about("Hang"), lambda: "nothing arrived")
    await office.worker.restart(signal.SIGKILL)

    told = await ann.sees("interrupted", "bob@example.com", "can't tell", "Sent “After”")
    assert "Sent “Hang”" not in told.text
    assert [len(box.about(each)) for each in ("Before", "Hang", "After")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"to": "Bob"}, "not an email address"),
        ({"to": ""}, "1 to 10 addresses"),
        ({"to": ",".join(f"p{n}@example.com" for n in range(11))}, "1 to 10 addresses"),
        ({"to": "bob@example.com\r\nBcc: eve@example.com"}, "not an email address"),
        ({"to": "eve%example.net@example.com"}, "not an email address"),
        ({"to": "bob@exаmple.com"}, "not an email address"),
        ({"to": "bob@example.com <eve@example.net>"}, "may email only"),
        ({"to": "bob@example.com.example.net"}, "may email only"),
        ({"subject": "Hi\nBcc: eve@example.com"}, "one line"),
        ({"subject": "=?utf-8?q?Hi=0ABcc:_eve@example.com?="}, "one line"),
        ({"body": "pay \u202e001"}, "control character"),
        ({"body": "x" * 10_001}, "10,000 characters"),
    ],
)
async def test_a_bad_letter_is_refused_before_the_card(box, wrong, told):
    ann = sender(box)
    with pytest.raises(Refusal, match=told):
        await ann.call("send_email", **LUNCH | wrong)
    assert not ann.cards


TEXT = st.text(st.sampled_from('ab é☃.:,"\\=?<>@\n\r\t'), min_size=1, max_size=90)


@given(
    name=TEXT, subject=TEXT.map(lambda text: text.replace("\n", "").replace("\r", "")), body=TEXT
)
@example(name="Eve\r\nBcc: eve@example.net", subject="é " * 60 + "x", body="From a\n.\n")
@hypothesis(derandomize=True, deadline=None, max_examples=25)
async def test_whatever_is_sent_is_what_the_card_showed(box, name, subject, body):
    ann, before = sender(box), len(box.letters)
    ann.profile.name = name
    with suppress(Refusal):
        await ann.call("send_email", to="bob@example.com", subject=subject, body=body)

    sent = box.letters[before:]
    assert ann.cards == [
        f"Send an email to {each['To']}\nSubject: {each['Subject']}\n\n{each.text}" for each in sent
    ]
    for each in sent:
        assert [address.addr_spec for address in each["From"].addresses] == ["righto@example.com"]
        assert len(each.keys()) == 8


@pytest.mark.parametrize(
    ("letter", "changed", "told"),
    [
        ({}, {"CA_FILE": ""}, "sent nothing.*certificate"),
        ({}, {"PASSWORD": "wrong"}, "sent nothing.*RIGHTO_SMTP_PASSWORD"),
        ({}, {"SECURITY": "tls"}, "sent nothing.*RIGHTO_SMTP_SECURITY"),
        ({}, {"PORT": str(free_port())}, "sent nothing.*can't be reached"),
        ({"to": "nobody@example.com"}, {}, "refused nobody@example.com, so nothing was sent"),
        ({"subject": "Spam"}, {}, "554.*not sent"),
        ({"subject": "Drop"}, {}, "can't tell whether “Drop” was sent"),
    ],
)
async def test_a_failure_says_whether_the_email_went(box, letter, changed, told):
    with pytest.raises(Refusal, match=told):
        await sender(box, **changed).call("send_email", **LUNCH | letter)
    assert not box.about("Lunch")


async def test_recipients_who_were_refused_are_named(box):
    to = '"Li, Bo" <bo@Example.org>; nobody@example.com and Bo <BO@example.org>'
    reply = await sender(box).call("send_email", to=to, subject="Some", body="Hello")
    assert reply.text.endswith("to bo@Example.org, but the mail server refused nobody@example.com")


@pytest.mark.parametrize("security", ["none", "tls"])
async def test_other_kinds_of_security_work_only_when_chosen(authority, security):
    async with mail_server(authority, security) as box:
        if security == "none":
            with pytest.raises(Refusal, match="RIGHTO_SMTP_SECURITY"):
                await sender(box).call("send_email", **LUNCH)
        await mail.check_login(sender(box, SECURITY=security).settings)
        await sender(box, SECURITY=security.upper()).call("send_email", **LUNCH)
        assert len(box.letters) == 1


@pytest.mark.parametrize(
    ("changed", "told"),
    [
        ({"HOST": ""}, "HOST is not set"),
        ({"HOST": "smtp://mail.test"}, "HOST is wrong"),
        ({"FROM": ""}, "FROM is not set"),
        ({"PORT": "smtp"}, "PORT is wrong"),
        ({"SECURITY": "off"}, "SECURITY is wrong"),
        ({"USER": "ann"}, "PASSWORD is not set"),
        ({"USER": "ann", "PASSWORD": "x", "SECURITY": "none"}, "a password is sent only"),
        ({"DOMAINS": ","}, "DOMAINS is wrong"),
        ({"CA_FILE": "missing.pem"}, "CA_FILE is wrong"),
    ],
)
def test_a_wrong_setting_is_named_at_start(changed, told):
    given = {"HOST": "mail.test", "FROM": "righto@example.com"} | changed
    with pytest.raises(SettingsError, match=told):
        load_tools(Settings.load({f"RIGHTO_SMTP_{k}": v for k, v in given.items()}))


def test_email_is_off_until_it_is_set_up():
    assert "send_email" not in load_tools(Settings.load({})).tools
