"""Showing and searching to-dos."""

import re
from collections import Counter
from typing import Annotated

from righto_tools.kit import (
    HIDDEN,
    Call,
    Clock,
    Me,
    NotFound,
    Reply,
    Row,
    button,
    paged,
    tool,
)
from righto_tools.kit.phrases import SHOW
from righto_tools.todo.entry import NOTHING
from righto_tools.todo.lists import is_shopping, list_chosen, say_list
from righto_tools.todo.phrases import command, sentence
from righto_tools.todo.record import Todo
from righto_tools.todo.rows import UNDATED, count, period, todo_row, urgency

NAMED_LISTS = 10
FILLER = frozenset({"a", "an", "the", "my", "some"})

THINGS = "(items|things|tasks|chores|stuff)"
CONTENTS = f"(everything|[all [of]] [the] ({THINGS}|contents)) [that (is|are)|[that] i have|listed]"
WHAT_ON = (
    f"((what's|what [all|else] (is|was)|(what|which|how many) [kind of] {THINGS} (are|is)"
    f"|what (are|is) {CONTENTS}) [left|still|currently|next|first|listed|written|there|remaining]"
    f"|(what|which|how many) [{THINGS}|else|all] [do] i [currently|still] (have|need)"
    " [left|written|listed] [to (do|buy|get)]"
    "|what [did|have] i (put|got|write|written|wrote) [down]"
    "|what('s| is) the (next|first) (thing|item|task)) (on|in)"
)
ANY_TIME = (
    "[[back] to me|for me|back|aloud|out loud]"
    " [[for] today|[right] now|again|currently|at the moment]"
)
OPEN = "(current|active|open|pending|outstanding|remaining|unfinished)"
TODOS = "(todos|to-dos|to dos|to do's|to-do's)"
LISTS = f"[{OPEN}|available|saved] ({TODOS}|[to do] lists)"
MINE = "([that] i have [made|created]|available)"
HAVE_TO = "([do] i [still] (need|have)|have i got) [left] to"
AT_THE_STORE = "(at|from) the ([grocery] store|supermarket|shop|shops)"


@tool(
    read_only=True,
    commands=[
        command("todo [list]"),
        command("todo lists"),
        command("todo list {name}"),
        command("todo (completed|list done|list completed)", done=True),
        command("todo (search|find) {search:words}"),
    ],
    sentences=[
        sentence(f"[{SHOW}|what are] [all [of]] [my|the] {LISTS} [{MINE}] {ANY_TIME}"),
        sentence(f"[{SHOW}|what are] [all [of]] (my [{OPEN}]|{OPEN}) tasks {ANY_TIME}"),
        sentence(f"({SHOW}|what are) the names of [all] [of] (my|the) lists"),
        sentence(f"[{SHOW}] {WHAT_ON} {{list_name}} {ANY_TIME}"),
        sentence(
            f"({SHOW}|what's|what is|what are) [{CONTENTS} (on|in|of)] {{list_name}} {ANY_TIME}"
        ),
        sentence(f"([the] contents of|how (long|big) is) {{list_name}} {ANY_TIME}"),
        sentence(
            f"[(is|are) [there]|do i have] (anything|any {THINGS}) [left|outstanding]"
            f" (on|in) ({{list_name}}|(any [of my]|my) lists) {ANY_TIME}"
        ),
        sentence(
            "what does {list_name} (say|have [on it]|contain|include|consist of|look like) [today]"
        ),
        sentence("({list_name} (has|contains|includes) what [on it]|is {list_name} empty)"),
        sentence(f"{SHOW} what {{list_name}} (says|contains|has on it|looks like)"),
        sentence("((is there|do i have) anything [i (need|have)] to do today|what's my next task)"),
        sentence("(what('s| is) (on|in)|read|open) {bare_list}"),
        sentence("(my|the) (list|to-do list|todo list|to do list)", list_name="to-do"),
        sentence("[my] shopping list", list_name="Shopping"),
        sentence(
            f"[{SHOW}] what ([all|else|{THINGS}] [do] i (need|have)"
            " (to (buy|shop for)|[to (buy|get)] when i go shopping"
            f"|[to (buy|get|pick up)] {AT_THE_STORE})"
            "|groceries [do] i need [to (buy|get)]) [today]",
            list_name="Shopping",
        ),
        sentence("(list|show) (todo|to-do|tasks)"),
        sentence(
            f"[{SHOW}] (what|which|how many) [{OPEN}] (tasks|{TODOS}) ([do] i [still] have [left]"
            "|have i got [left]|are [still] (left|open|pending|outstanding)) [[for] today]"
        ),
        sentence(f"(do i have|are there) any [{OPEN}] (tasks|{TODOS}) [left] [[for] today]"),
        sentence("what( [still] needs (doing|to (be|get) done)|( is|'s) on my plate) [today]"),
        sentence(f"[{SHOW}] what [else|[kind of] {THINGS}] {HAVE_TO} (do|get done) [[for] today]"),
        sentence(f"(what's|what is|what {THINGS} are) (overdue|left to do) [today]"),
        sentence(
            f"[{SHOW}] (what [kind of]|which|how many) list[s]"
            " ([do] i have [saved|available]|(have i|i have|did i) (got|made|make|created)"
            "|are (there|open|available|saved)) [[right] now]"
        ),
        sentence(f"{SHOW} [my] (completed|finished|done) (todos|to-dos|tasks)", done=True),
        sentence(
            f"(what|which) (tasks|items|{TODOS}) (have|did) i [already]"
            " (complete[d]|finish[ed]|done|(check|tick|cross)[ed] off)",
            done=True,
        ),
        sentence(
            "((is|are) [there]|do (i|we) [already|still] have|(did|have) (i|we) [already]"
            " [remember to] ((put|write|written) [down]|add|added)) [any] {search}"
            " [already|currently|still] [listed|written [down]|included] (on|in|to) {list_name}"
            " [already|yet|[right] now]"
        ),
        sentence(
            f"({SHOW}|see|check to see) (if|whether) ({{search}} (is|are)"
            "|i [already] (have|put|added|wrote) {search}) [already|still|listed]"
            " (on|in|to) {list_name}"
        ),
        sentence(
            "(check|look at) {list_name} [(to|and) see] (if|whether) {search} (is|are)"
            " (on it|[on] there|listed)"
        ),
        sentence(
            "(does|do) {list_name} (have|include|contain|consist of) {search}"
            " [[written|listed] (on|in) it]"
        ),
        sentence("(search|check) {list_name} for {search}"),
        sentence("(which|what) list (has {search} on it|is {search} on)"),
        sentence(
            f"((is|are) there|do i have) (anything|something|(an|any) (item|{THINGS}))"
            " (on|in) {list_name} (about|related to|regarding) {search}"
        ),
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
    spellings = _spellings(todos)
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


def _spellings(todos: list[Todo]) -> dict[str, str]:
    """One name for each list, however its items spell it."""
    return {todo.list_name.casefold(): todo.list_name or "To-do" for todo in todos}


def _lists(todos: list[Todo]) -> str:
    names = _spellings(todos)
    sizes = Counter(names[todo.list_name.casefold()] for todo in todos if not todo.done_at)
    shown = ", ".join(f"{name} ({size:,})" for name, size in sizes.most_common(NAMED_LISTS))
    more = f" and {len(sizes) - NAMED_LISTS:,} more" if len(sizes) > NAMED_LISTS else ""
    return f"Your lists: {shown}{more}" if sizes else ""
