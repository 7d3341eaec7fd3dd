import pytest

from righto_tools import memory
from righto_tools.kit import Refusal
from righto_tools.kit.testing import Trial
from righto_tools.memory import Fact


async def test_a_fact_is_remembered_once_listed_and_forgotten():
    ann = Trial(memory)
    assert (await ann.say("Remember that I'm vegetarian.")).text == "Remembered “I'm vegetarian”"
    assert "already" in (await ann.say("remember i'm vegetarian")).text
    await ann.say("/righto remember my dog is called Rex")
    await ann.say("forget that I'm vegetarian")
    [row] = (await ann.say("what do you remember about me?")).rows
    assert row.text == "#2 my dog is called Rex"
    await ann.call(row.buttons[0].call.tool, **row.buttons[0].call.arguments)
    assert await ann.all(Fact) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "remember to buy milk",
        "remember that I need to call Bob",
        "remember my appointment tomorrow",
        "remember that I like this",
        "forget it",
    ],
)
def test_what_is_not_a_fact(sentence):
    assert Trial(memory).understand(sentence) is None


async def test_the_command_keeps_a_fact_about_anyone():
    said = await Trial(memory).say("/righto remember that refunds go to Yusuf")
    assert said.text == "Remembered “refunds go to Yusuf”"


async def test_facts_are_few_and_short():
    ann = Trial(memory)
    with pytest.raises(Refusal, match="300 characters"):
        await ann.call("remember_fact", fact="x" * 301)
    for number in range(Fact.limit):
        await ann.call("remember_fact", fact=f"I own bike {number}")
    with pytest.raises(Refusal, match="Forget one first"):
        await ann.say("remember that I am tall")
