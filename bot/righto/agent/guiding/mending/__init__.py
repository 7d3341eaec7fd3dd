"""Puts right the slips that a small model makes in the details of a call, where the words tell."""

from collections.abc import Callable

from righto.agent.guiding.mending import figures, moves, places, reminders, todos
from righto.agent.guiding.pointing import keep_to_own_clauses, pointed
from righto.agent.guiding.talk import Talk, given
from righto_tools.kit import Call

REPAIRS: dict[str, list[Callable[[Call, Talk], None]]] = {
    "calculate": [figures.miscopied_figure, figures.dates_as_a_sum],
    "get_time": [places.swapped_places],
    "get_weather": [places.day_as_a_place, places.weather_for_time],
    "add_todo": [todos.when_for_due, todos.left_out_list, figures.left_out_figure],
    "clear_todos": [todos.only_done_unasked],
    "edit_todo": [todos.when_for_due, todos.flag_for_a_tool],
    "list_todos": [todos.done_unasked],
    "edit_reminder": [moves.hour_made_up, moves.shift_worked_out, moves.move_for_set],
    "schedule_action": [reminders.action_for_a_reminder],
    "set_reminder": [
        reminders.wait_in_a_sentence,
        figures.left_out_figure,
        reminders.garbled_time,
        reminders.left_out_day,
        reminders.left_out_repeat,
        reminders.left_out_nag,
        moves.set_for_move,
        moves.snooze_passed_over,
    ],
}
# Among several calls, nothing says which one the words were for.
FOR_ONE_CALL = {
    figures.left_out_figure,
    reminders.left_out_repeat,
    reminders.left_out_nag,
    moves.snooze_passed_over,
    reminders.garbled_time,
    moves.shift_worked_out,
    todos.done_unasked,
    figures.dates_as_a_sum,
    places.weather_for_time,
}


def mend(calls: list[Call], talk: Talk) -> list[Call]:
    calls = places.namesake(calls, talk) or todos.dictated(talk)
    calls = [call for call in calls if not todos.is_a_reminders_double(call, calls, talk)]
    calls = reminders.without_occasions(calls, talk)
    for call in calls:
        is_alone = [each.tool for each in calls].count(call.tool) == 1
        for repair in REPAIRS.get(call.tool, ()):
            if is_alone or repair not in FOR_ONE_CALL:
                repair(call, talk)
    removed = [given(call, "item") for call in calls if call.tool == "remove_todo"]
    calls = [c for c in calls if c.tool != "edit_todo" or given(c, "item") not in removed]
    if not talk.is_english:
        return calls  # It may rightly have translated an item's words.
    keep_to_own_clauses([call for call in calls if call.tool == "edit_todo"], talk)
    return pointed(calls, talk)
