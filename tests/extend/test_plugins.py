"""The guide's plugins in Slack: one installed as a package, the others named by a setting."""

import subprocess
import sys
import tomllib
import zipfile

import pytest
import pytest_asyncio

from tests.extend.guide import EXAMPLES, save_examples
from tests.fakes.model import calls, says
from tests.office import Office

CARELESS = '''
from righto_tools.kit import Change, Item, Reply, button, tool

class Pet(Item):
    kind = "pet"

@tool
def adopt_pet(name):
    """Returns a Change without saying so."""
    return Change(f"Adopt {name}", f"Adopted {name}", put=[Pet(text=name)])

@tool(read_only=True)
async def list_pets(me):
    """List the pets."""
    return "Pets: " + ", ".join(pet.text for pet in await me.all(Pet))

@tool(read_only=True)
def offer_a_name():
    """Offer to rename the first pet."""
    return Reply(text="A new name?", buttons=[button("Rename…", "christen", ("text",), item="1")])

@tool(about=Pet)
async def christen(me, item: str, text: str) -> Change:
    """Its name says nothing of the kind that it changes."""
    pet = await me.find(Pet, item)
    pet.text = text
    return Change(f"Call it {text}", put=[pet])

@tool
def greet(names: list[str]):
    """Has no words of its own for its card."""

@tool
def explode(words):
    """Fails."""
    raise RuntimeError(words)
'''


def install_guestbook(folder):
    """Has pip install the guide's package. Its wheel is packed here, to need no network."""
    project = tomllib.loads(EXAMPLES["pyproject.toml"])["project"]
    name = f"{project['name'].replace('-', '_')}-{project['version']}"
    [(group, entries)] = project["entry-points"].items()
    about = {
        "METADATA": "Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".format(**project),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in entries.items()),
        "RECORD": "",
    }
    with zipfile.ZipFile(wheel := folder / f"{name}-py3-none-any.whl", "w") as packed:
        packed.writestr("guestbook.py", EXAMPLES["guestbook.py"])
        for file, text in about.items():
            packed.writestr(f"{name}.dist-info/{file}", text)
    pip = [sys.executable, "-m", "pip", "--isolated", "install", "--no-index", "--target"]
    subprocess.run([*pip, folder / "site", wheel], check=True, capture_output=True)
    return folder / "site"


@pytest.fixture(scope="module")
def guestbook(tmp_path_factory):
    return tmp_path_factory.mktemp("hall") / "guestbook.txt"


@pytest_asyncio.fixture(scope="module")
async def shared_office(tmp_path_factory, guestbook):
    site = install_guestbook(tmp_path_factory.mktemp("package"))
    examples = save_examples(tmp_path_factory.mktemp("guide"))
    (examples / "careless.py").write_text(CARELESS)
    named = ", ".join(str(examples / f"{name}.py") for name in ("coin", "books", "tea", "careless"))
    async with Office(workers=0) as office:
        await office.hire(RIGHTO_TOOLS=named, PYTHONPATH=site, RIGHTO_GUESTBOOK=guestbook)
        yield office


async def test_a_coin_is_flipped_by_command_or_by_the_model(model, ann, general):
    await ann.command("/righto flip_coin")
    assert (await ann.sees("s")).text in ("Heads", "Tails")

    await ann.command("/righto help")
    await ann.sees("Flip a coin", "/righto flip_coin", "/books add TITLE")

    model.on("toss for it", calls("flip_coin"), says("There you are."))
    await ann.mention(general, "toss for it")
    answer = await ann.sees("There you are", where=general)
    assert "Heads" in answer.text or "Tails" in answer.text


async def test_an_installed_plugin_runs_once_and_only_when_confirmed(model, ann, guestbook):
    model.on("sign for me", calls(("sign_guestbook", {"words": "Lovely"})), says("Shall I?"))
    await ann.say("sign for me")
    card = await ann.sees("Write “Lovely” in the guestbook", "Shall I?", button="Confirm")
    assert "Always allow" not in card.buttons
    await ann.command("/righto sign_guestbook Dreadful")
    await ann.press(await ann.sees("Dreadful", button="Cancel"), "Cancel")
    await ann.sees("Cancelled")
    assert not guestbook.exists()

    await ann.press(card, "Confirm")
    await ann.press(card, "Confirm")
    await ann.sees("Signed.")
    await ann.sees("already been answered")
    assert guestbook.read_text() == "Ann: Lovely\n"


async def test_each_person_has_their_own_storage(ann, bob):
    await ann.say("I want to read Emma")
    await ann.press(await ann.sees("Add “Emma” to your books", button="Confirm"), "Confirm")
    await ann.sees("Added “Emma” (#1)", button="Undo")

    await bob.command("/righto list_books")
    await bob.sees("You have no books")
    await ann.command("/righto list_books")
    await ann.press(await ann.sees("#1 Emma", button="Read"), "Read")
    await ann.sees("Removed “Emma”", button="Undo")


async def test_a_plugins_record_wakes(ann):
    await ann.command("/righto tea 0.005")
    assert (await ann.sees("Your tea is ready")).channel == ann.dm


async def test_a_change_is_kept_though_its_tool_did_not_declare_one(ann):
    await ann.command("/righto adopt_pet Rex")
    await ann.press(await ann.sees("name: Rex", button="Confirm"), "Confirm")
    await ann.sees("Adopted Rex")
    await ann.command("/righto list_pets")
    await ann.sees("Pets: Rex")


async def test_a_plugins_form_starts_from_the_items_own_words(ann):
    await ann.command("/righto adopt_pet Rex")
    await ann.press(await ann.sees(button="Confirm"), "Confirm")
    await ann.sees("Adopted Rex")
    await ann.command("/righto offer_a_name")
    await ann.press(await ann.sees(button="Rename…"), "Rename…")
    assert (await ann.form()).blocks[0]["element"]["initial_value"] == "Rex"


async def test_a_card_shows_a_list_of_arguments_in_their_own_letters(model, ann):
    model.on("greet them", calls(("greet", {"names": ["Zoë", "李"]})), says("Shall I?"))
    await ann.say("greet them")
    await ann.sees("Zoë", "李", button="Confirm")


async def test_a_tool_that_fails_is_owned_up_to_and_its_words_stay_out_of_the_log(office, ann):
    await ann.command("/righto explode my secret")
    await ann.press(await ann.sees("my secret", button="Confirm"), "Confirm")
    await ann.sees("can't tell whether it took effect")
    assert "my secret" not in office.worker.output
