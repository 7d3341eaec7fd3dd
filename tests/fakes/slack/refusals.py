"""The two ways in which Slack says no."""


class Refused(Exception):
    """A sound request that cannot be met, such as a post to an archived channel."""

    def __init__(self, error, detail="", **fields):
        super().__init__(f"{error}: {detail}" if detail else error)
        self.error = error
        self.detail = detail
        self.reply = {"ok": False, "error": error, **fields}
        if detail:
            self.reply["response_metadata"] = {"messages": [f"[ERROR] {detail}"]}


class Invalid(Refused):
    """A request that no correct app sends. It is also recorded as a violation."""


def required(args, name):
    if args.get(name) in (None, ""):
        raise Invalid("invalid_arguments", f"missing required field: {name}")
    return args[name]


def flag(args, name, default=False):
    """A boolean argument, which forms and queries spell as text."""
    return default if args.get(name) is None else args[name] in (True, "1", "true", "True")
