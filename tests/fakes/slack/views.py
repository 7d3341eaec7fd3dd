"""Forms and Home tabs."""

import time

from tests.fakes.slack.blocks import check_view, with_ids
from tests.fakes.slack.refusals import Invalid, Refused, required
from tests.fakes.slack.surfaces import View


def new_view(slack, body, kind, id=None):
    check_view(body, kind)
    with_ids(body["blocks"])
    defaults = {"callback_id": "", "private_metadata": "", "state": {"values": {}}}
    ids = {"id": id or slack.new_id("V"), "team_id": slack.team_id, "hash": slack.new_ts()}
    return View(defaults | body | ids)


def new_trigger(slack, person):
    trigger = slack.new_id("trigger.")
    slack.triggers[trigger] = (person, time.monotonic())
    return trigger


def open_form(slack, args):
    form = new_view(slack, required(args, "view"), "modal")
    trigger = required(args, "trigger_id")
    if trigger not in slack.triggers:
        raise Invalid("invalid_trigger_id")
    person, issued = slack.triggers[trigger]
    if person is None:
        raise Invalid("exchanged_trigger_id")
    if time.monotonic() - issued > slack.ack_deadline:
        raise Invalid("expired_trigger_id")
    slack.triggers[trigger] = (None, issued)
    return show_form(slack, person, form)


def update_form(slack, args):
    person = slack.open_forms.get(required(args, "view_id"))
    if not person:
        raise Refused("not_found")
    form = new_view(slack, required(args, "view"), "modal", args["view_id"])
    return show_form(slack, person, form)


def show_form(slack, person, form):
    slack.open_forms[form.body["id"]] = person
    person.show_form(form)
    return {"view": form.body}


def publish(slack, args):
    person = slack.find_person(required(args, "user_id"))
    home = new_view(slack, required(args, "view"), "home", person.home and person.home.body["id"])
    person.show_home(home)
    return {"view": home.body}


def answer_submission(slack, person, form, ack):
    """Do what the ack of a form's submission asks."""
    match ack.get("response_action"):
        case "errors":
            errors = ack.get("errors") or {}
            texts = all(isinstance(error, str) and error for error in errors.values())
            if not (errors and texts and errors.keys() <= form.fields.keys()):
                raise Invalid("invalid_arguments", f"{errors} are not errors of {form.fields}")
        case "update":
            show_form(slack, person, new_view(slack, ack.get("view"), "modal", form.body["id"]))
        case "push":
            show_form(slack, person, new_view(slack, ack.get("view"), "modal"))
        case _:
            slack.open_forms.pop(form.body["id"], None)
