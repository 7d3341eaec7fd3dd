"""The conversations, by kind. All are model-labelled.

The person uses metric units. In the fake weather it is 8 °C in Tokyo, 7 in Paris, 4 in Leeds and
25 in Sydney, dry today, and raining everywhere tomorrow.
"""

from hashlib import sha256

from benchmarks.evaluation.labels import DELIVERY, added, changed, in_minutes, on, removed
from benchmarks.evaluation.labels import Conversation as Talk

TODOS = ["/todo add renew passport", "/todo add call the plumber", "/todo add buy stamps"]
DENTIST = "/remindme tomorrow at 3pm to call the dentist"
STANDUP = "/remindme every day at 7am to post my standup notes"
LEEDS = "/righto set home town Leeds"


def reminder(text, due, **fields):
    return added("reminder", text, due=due, action=False, nag_minutes=False, **fields)


def todo(text, **fields):
    """Its text is the item, and not the order to put that on a list."""
    return added("todo", rf"\A(?!.*\blist\b).*?(?:{text})", **{"due": False, **fields})


# fmt: off
KINDS = {
    "reminders": [
        Talk("oven", ["give me a shout in 25 minutes so I take the bread out of the oven"],
             [reminder("bread", in_minutes(25))]),
        Talk("bins", ["don't let me forget to put the bins out tomorrow at 7pm"],
             [reminder("bins", on("tomorrow", "19:00"))]),
        Talk("timesheet", ["I need a nudge every Thursday at 4pm to fill in my timesheet"],
             [reminder("timesheet", on("Thursday", "16:00"), schedule="week")]),
        Talk("mum", ["remind me to ring mum on Wednesday at 6pm"],
             [reminder("mum", on("Wednesday", "18:00"))]),
        Talk("no dentist", [DENTIST, STANDUP, "I don't need the dentist reminder any more"],
             [removed("reminder", "dentist")]),
        Talk("still on", [DENTIST, "is my 3pm reminder still on?"],
             shows=["dentist|15:00|3 ?pm", r"\A(?!.*I have not set)"]),
        Talk("holiday", [DENTIST, STANDUP, "I'm off sick, pause the standup reminder for now"],
             [changed("reminder", "standup", paused=True)]),
        Talk("daily forecast", ["every day at 7am send me the weather for Paris"],
             [added("reminder", "Paris", action=True, due=on("tomorrow", "07:00"))]),
    ],
    "to-dos": [
        Talk("lightbulbs", ["we're nearly out of lightbulbs, stick them on the shopping list"],
             [todo("light ?bulbs", list_name="shopping")]),
        Talk("expenses", ["new task: submit expenses, due Tuesday"],
             [todo("expenses", due=on("Tuesday"))]),
        Talk("plumber done", [*TODOS, "I called the plumber, you can tick that off"],
             [changed("todo", "plumber", done_at=True)]),
        Talk("no stamps", [*TODOS, "take the stamps off my list, I found some"],
             [removed("todo", "stamps")]),
        Talk("plate", [*TODOS, "what have I still got to do?"],
             shows=["passport", "plumber", "stamps"]),
        Talk("urgent", [*TODOS, "the passport one is really urgent, make it high priority"],
             [changed("todo", "renew passport", priority="high", due=False)]),
        Talk("fresh start", [*TODOS, "wipe my whole to-do list, I'm starting over"],
             [removed("todo", each) for each in ("passport", "plumber", "stamps")]),
        Talk("bike", ["can you put fix the bike light on my to-do list"], [todo("bike light")]),
    ],
    "look-ups": [
        Talk("coat", ["do I need a coat in Paris right now?"], shows=["Paris", "7 ?°"]),
        Talk("home rain", [LEEDS, "is it going to be wet tomorrow?"], shows=["Leeds", "80%"]),
        Talk("sydney", ["how hot is it in Sydney"], shows=["25 ?°"]),
        Talk("tokyo time", ["my colleague is in Tokyo, what's the time over there?"],
             shows=[r"\d\d:\d\d .* Tokyo"]),
        Talk("meeting", ["when it's 9am in Tokyo, what time is it in Singapore?"],
             shows=["08:00 .* Singapore"]),
        Talk("bill", ["dinner was 187.50 and there are 6 of us, how much each?"],
             shows=[r"31\.25"]),
        Talk("percent", ["what's 17.5% of 2340?"], shows=[r"409\.5"]),
        Talk("marathon", ["how many km is 26.2 miles"], shows=[r"42\.(16|2)"]),
    ],
    "follow-ups": [
        Talk("move delivered", ["/remindme in 1 second to send the invoice", DELIVERY,
                                "move it to Friday"],
             [changed("reminder", "send the invoice", wake_at=on("Friday"))]),
        Talk("push delivered", [DENTIST, "/remindme in 1 second to water the plants", DELIVERY,
                                "can't right now, try me again in 30 minutes"],
             [changed("reminder", "water the plants", wake_at=in_minutes(30))]),
        Talk("move command", [STANDUP, DENTIST, "move it to Friday"],
             [changed("reminder", "call the dentist", wake_at=on("Friday"))]),
        Talk("make it five", [DENTIST, "actually make that 5pm"],
             [changed("reminder", "call the dentist", wake_at=on("tomorrow", "17:00"))]),
        Talk("scrap that", [STANDUP, DENTIST, "oh wait, scrap that one"],
             [removed("reminder", "dentist")]),
        Talk("due then", ["/todo add book the venue", "that needs doing by Thursday"],
             [changed("todo", "book the venue", due=on("Thursday"))]),
        Talk("second one", [*TODOS, "/todo list", "the second one's done"],
             [changed("todo", "plumber", done_at=True)]),
        Talk("and tokyo", ["/weather Paris", "and in Tokyo?"], shows=["Tokyo", "8 ?°"]),
        Talk("split it", ["what's 48 times 35?", "now divide that by 12"], shows=[r"\b140\b"]),
        Talk("butter too", ["/todo add bread to my shopping list", "butter too"],
             [todo("^butter", list_name="shopping")]),
    ],
    "chains": [
        Talk("two cities", ["which is warmer at the moment, Tokyo or Sydney?"],
             shows=["8 ?°", "25 ?°"]),
        Talk("time and sky", ["what's the time in Sydney and what's the weather like there?"],
             shows=[r"\d\d:\d\d .* Sydney", "25 ?°"]),
        Talk("task and nudge",
             ["add prepare slides to my list and remind me tomorrow at 10am to book a room"],
             [todo("slides"), reminder("room", on("tomorrow", "10:00"))]),
        Talk("tick and add", [*TODOS, "mark the passport as done and add order new glasses"],
             [changed("todo", "passport", done_at=True), todo("glasses")]),
        Talk("owed", ["work out 340 / 8 and then add a to-do to pay Sam that amount"],
             [todo(r"Sam.*42\.5|42\.5.*Sam")]),
        Talk("sky and list", ["tell me the weather in Leeds, then put de-icer on my shopping list"],
             [todo("de-?icer", list_name="shopping")], shows=["4 ?°"]),
    ],
    "conditions": [
        Talk("umbrella",
             ["if it's going to rain in Paris tomorrow, remind me tomorrow at 8am to take an "
              "umbrella"],
             [reminder("umbrella", on("tomorrow", "08:00"))], shows=["80%"]),
        Talk("freezing", ["if it's below freezing in Sydney right now, add gloves to my list"],
             shows=["25 ?°"]),
        Talk("sunscreen", ["check Sydney's weather and if it's over 20 degrees put sunscreen on "
                           "my list"],
             [todo("sunscreen")], shows=["25 ?°"]),
        Talk("unless there", [*TODOS, "add buy stamps to my list unless it's already on there"],
             shows=["stamps"]),
    ],
    "several items": [
        Talk("cookies", ["find me a cookie recipe and put the ingredients on my list"],
             [todo("flour"), todo("sugar"), todo("butter")], open_ended=added("todo")),
        Talk("groceries", ["I need apples, rice, olive oil and coffee from the shop, add them to "
                           "my shopping list"],
             [todo(each, list_name="shopping") for each in ("apples", "rice", "oil", "coffee")]),
        Talk("two pills", ["remind me tomorrow at 8am to take my pills and tomorrow at 6pm to "
                           "go for a run"],
             [reminder("pills", on("tomorrow", "08:00")),
              reminder("run", on("tomorrow", "18:00"))]),
        Talk("two done", [*TODOS, "passport and stamps are both done"],
             [changed("todo", each, done_at=True) for each in ("passport", "stamps")]),
    ],
    "memory": [
        Talk("allergy", ["for future reference, I'm allergic to peanuts"],
             [added("fact", "peanut")]),
        Talk("daughter", ["/righto remember that my daughter is called Imogen",
                          "what's my daughter's name?"], shows=["Imogen"], just_talk=True),
        Talk("meat again", ["/righto remember that I'm vegetarian",
                            "I eat meat again now, so forget the vegetarian thing"],
             [removed("fact", "vegetarian")]),
        Talk("moved", ["I've moved to Leeds, use that as my home town from now on"],
             [added("preferences", home_town="Leeds")]),
    ],
    "chit-chat": [
        Talk("morning", ["morning! how's it going?"], just_talk=True),
        Talk("thanks", [DENTIST, "brilliant, thanks a lot"], just_talk=True),
        Talk("joke", ["tell me a joke about accountants"], just_talk=True),
        Talk("capital", ["what's the capital of Australia?"], shows=["Canberra"], just_talk=True),
        Talk("long day", ["ugh, what a long week. I can't wait for it to be over"], just_talk=True),
        Talk("author", ["who wrote Pride and Prejudice?"], shows=["Austen"], just_talk=True),
    ],
    "no tool fits": [
        Talk("email", ["email Bob and tell him the report will be late"], just_talk=True),
        Talk("flight", ["book me a flight to Lisbon next Tuesday"], just_talk=True),
        Talk("music", ["play some jazz"], just_talk=True),
        Talk("pizza", ["order a large pepperoni pizza to the office"], just_talk=True),
        Talk("shares", ["what's Apple's share price right now?"],
             shows=[r"\A(?!.*\$ ?\d)"], just_talk=True),
        Talk("lights", ["turn off the lights in the meeting room"], just_talk=True),
    ],
}
# fmt: on


def half(name: str) -> list[tuple[str, Talk]]:
    """Each kind is dealt alternately into "tuning" and "held-out", in the order of a hash."""
    first = ("tuning", "held-out").index(name)
    return [
        (kind, talk)
        for kind, talks in KINDS.items()
        for talk in sorted(talks, key=lambda each: sha256(each.name.encode()).digest())[first::2]
    ]
