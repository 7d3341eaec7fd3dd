"""Showing and searching to-dos."""

import re
from collections import Counter
from typing import Annotated

from righto_tools.kit import HIDDEN, Call, Clock, Me, NotFound, Reply, Row, button, paged, tool
from righto_tools.todo.entry import NOTHING
from righto_tools.todo.lists import is_shopping, list_chosen, say_list
from righto_tools.todo.phrases import command, sentence
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import UNDATED, count, period, todo_row, urgency

NAMED_LISTS = 10
FILLER = frozenset({"a", "an", "the", "my", "some"})

SHOW = (
    "((show|read|tell|give|get) [me]|read [me] (out|back|off)|list [out|off]|open [up]|view|display"
    "|check|recite|repeat|review|name|say|(pull|bring) up|go (over|through)|tell me about"
    "|(let me|let's|can i|may i|i (want|need|would like) to|i'd like to|i wanna) (see|hear|know))"
)
THINGS = "(items|things|tasks)"
CONTENTS = f"(everything|[all [of]] [the] ({THINGS}|contents)) [that (is|are)|i have]"
WHAT_ON = (
    f"((what's|what [all|else] (is|was)|(what|which|how many) {THINGS} are"
    f"|what are {CONTENTS}) [left|still|currently|next|listed|written|there]"
    f"|(what|which|how many) [{THINGS}|else] [do] i [currently] have [left|written|listed] [to do]"
    "|what [did|have] i (put|got|write|written|wrote) [down]) (on|in)"
)
ANY_TIME = "[[back] to me|for me|back|aloud|out loud] [[for] today|[right] now|again|currently]"
LISTS = "[current|active|open|available] (todos|to-dos|to dos|to do's|to-do's|lists)"


@tool(
    read_only=True,
    commands=[
        command("todo [list]"),
        command("todo lists"),
        command("todo list {name}"),
        command("todo (completed|list done|list completed)", done=True),
        command("todo (search|find) {search}"),
    ],
    sentences=[
        sentence(f"[{SHOW}|what are] [all [of]] [my|the] {LISTS} [i have] {ANY_TIME}"),
        sentence(f"[{SHOW}|what are] [all [of]] my [current|open] tasks {ANY_TIME}"),
        sentence(f"[{SHOW}|do you know] {WHAT_ON} {{list_name}} {ANY_TIME}"),
        sentence(f"({SHOW}|what's|what is) [{CONTENTS} (on|in|of)] {{list_name}} {ANY_TIME}"),
        sentence(
            f"((is|are) [there]|do i have) (anything|any {THINGS}) [left|outstanding]"
            f" (on|in) {{list_name}} {ANY_TIME}"
        ),
        sentence("what does {list_name} (say|have [on it]|contain|include|consist of|look like)"),
        sentence("(my|the) (list|to-do list|todo list|to do list)", list_name="to-do"),
        sentence("[my] shopping list", list_name="Shopping"),
        sentence(
            "what do i need (to buy|[to (buy|get)] (at|from) the store|when i go shopping)",
            list_name="Shopping",
        ),
        sentence("(list|show) (todo|to-do)"),
        sentence(f"[{SHOW}] what [else|{THINGS}] [do] i (need|have) [left] to do [today]"),
        sentence("(what's|what is) (overdue|left to do)"),
        sentence(
            f"[{SHOW}] (what|which|how many) list[s]"
            " ([do] i have|(have i|i have|did i) (made|make|created)|are (there|open|available))"
        ),
        sentence(f"{SHOW} [my] (completed|finished|done) (todos|to-dos|tasks)", done=True),
        sentence(
            "((is|are) [there]|do i have|(did|have) i [already] (put|add|added)) [any] {search}"
            " [already|listed|written] (on|in|to) {list_name} [already|yet]"
        ),
        sentence(
            "((check|see|check to see) (if|whether)|tell me whether)"
            " ({search} (is|are)|i (have|put|added) {search}) [already] (on|in|to) {list_name}"
        ),
        sentence(
            "(does|do) {list_name} (have|include|contain|consist of) {search}"
            " [[written|listed] (on|in) it]"
        ),
        sentence("(search|check) {list_name} for {search}"),
    ],
    examples=["what's on my shopping list?", "/todo", "/todo search rent"],
)
async def list_todos(
    me: Me,
    list_name: str = "",
    search: str = "",
    done: bool = False,
    page: Annotated[int, HIDDEN] = 1,
) -> Reply:
    """Show or search to-do and shopping lists."""
    clock, name = me.clock, list_chosen(list_name)
    if re.fullmatch(r"#[0-9]+", search):
        return Reply(rows=[todo_row(await me.find(Todo, search), clock)])
    search = "" if search.lower() in NOTHING else search
    everything = await me.all(Todo)
    todos = [todo for todo in everything if name is None or todo.is_on(name)]
    if name and not todos and not is_shopping(name):
        raise NotFound(f"You have no {name} list. {_lists(everything)}".strip(), "list_name")
    todos = _matching([todo for todo in todos if bool(todo.done_at) == done], search)
    where = "your lists" if name is None else say_list(name)
    if search and not todos:
        raise NotFound(f"Nothing {'done' if done else 'open'} on {where} matches “{search}”.")

    title = f"{count(todos, 'completed' if done else '')} on {where}"
    if not todos:
        title = f"Nothing is {'completed ' if done else ''}on {where}."
    given = {"list_name": list_name, "search": search, "done": done}
    view = Call(tool="list_todos", arguments={key: value for key, value in given.items() if value})
    reply = _page(f"{title} matching “{search}”" if search else title, todos, view, page, clock)
    if not (search or done):
        if any(todo.list_name and not todo.is_on(name or "") for todo in everything) or name:
            reply.footer = " · ".join(filter(None, [reply.footer, _lists(everything)]))
        fixed = {"list_name": name} if name else {}
        reply.buttons.append(button("Add…", "add_todo", ask=("text", "due"), **fixed))
    return reply


def _page(title: str, todos: list[Todo], view: Call, page: int, clock: Clock) -> Reply:
    if view.arguments.get("done"):
        todos.sort(key=lambda todo: todo.done_at or clock.now, reverse=True)
        return paged(title, todos, lambda todo: todo_row(todo, clock), view, page)
    todos.sort(key=lambda todo: urgency(todo, clock))
    spellings = {todo.list_name.casefold(): todo.list_name or "To-do" for todo in todos}
    several = len(spellings) > 1

    def heading(todo: Todo) -> str:
        if todo.due or not several:
            return period(todo, clock)
        return spellings[todo.list_name.casefold()]

    def row(todo: Todo) -> Row:
        is_unclear = bool(todo.due) if several else "list_name" not in view.arguments
        return todo_row(todo, clock, name_list=is_unclear)

    is_plain = not todos or heading(todos[0]) == UNDATED
    return paged(title, todos, row, view, page, None if is_plain else heading)


def _matching(todos: list[Todo], search: str) -> list[Todo]:
    """Those that hold every word, give or take a plural."""
    words = [word.strip("\"'“”") for word in search.casefold().split()]
    stems = [re.sub(r"(?<=...)e?s$", "", word) for word in set(words) - FILLER or words]
    return [todo for todo in todos if all(stem in todo.text.casefold() for stem in stems)]


def _lists(todos: list[Todo]) -> str:
    names = {todo.list_name.casefold(): todo.list_name or "To-do" for todo in todos}
    sizes = Counter(names[todo.list_name.casefold()] for todo in todos if not todo.done_at)
    shown = ", ".join(f"{name} ({size:,})" for name, size in sizes.most_common(NAMED_LISTS))
    more = f" and {len(sizes) - NAMED_LISTS:,} more" if len(sizes) > NAMED_LISTS else ""
    return f"Your lists: {shown}{more}" if sizes else ""
