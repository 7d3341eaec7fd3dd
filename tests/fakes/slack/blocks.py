"""Block Kit's rules, as a table. A field that is not listed here is refused, as Slack does."""

from tests.fakes.slack.markup import texts
from tests.fakes.slack.refusals import Invalid

MESSAGE_TEXT = 13_000  # Undocumented: about where Slack starts to answer msg_blocks_too_long.
MARKDOWN_TEXT = 12_000


def need(condition, path, problem):
    if not condition:
        raise Invalid("invalid_blocks", f"{problem} [json-pointer:{path}]")


def string(most, least=1):
    def check(value, path):
        need(isinstance(value, str), path, "must be a string")
        need(least <= len(value) <= most, path, f"has {len(value)} characters, not {least}-{most}")

    return check


def one_of(*allowed):
    return lambda value, path: need(value in allowed, path, f"must be one of {allowed}")


def many(item, most, least=1):
    def check(value, path):
        need(isinstance(value, list), path, "must be an array")
        need(least <= len(value) <= most, path, f"has {len(value)} items, not {least}-{most}")
        for at, each in enumerate(value):
            item(each, f"{path}/{at}")

    return check


def shape(must, /, **may):
    rules = must | may

    def check(value, path):
        need(isinstance(value, dict), path, "must be an object")
        for key in must:
            need(key in value, path, f"missing required field: {key}")
        for key, each in value.items():
            if key != "type":
                need(key in rules, path, f"invalid additional property: {key}")
                rules[key](each, f"{path}/{key}")

    return check


def by_type(**shapes):
    def check(value, path):
        kind = value.get("type") if isinstance(value, dict) else None
        need(kind in shapes, path, f"unsupported type: {kind}")
        shapes[kind](value, path)

    return check


def boolean(value, path):
    need(isinstance(value, bool), path, "must be a boolean")


def plain(most):
    return by_type(plain_text=shape({"text": string(most)}, emoji=boolean))


def text(most, **others):
    mrkdwn = shape({"text": string(most)}, verbatim=boolean)
    return by_type(plain_text=plain(most), mrkdwn=mrkdwn, **others)


def option(label):
    return shape({"text": label, "value": string(150)}, description=label, url=URL)


ID, URL, STYLE = string(255), string(3000), one_of("primary", "danger")
CONFIRM = shape(
    {"title": plain(100), "text": text(300), "confirm": plain(30), "deny": plain(30)}, style=STYLE
)
CONTROL = {"action_id": ID, "confirm": CONFIRM}
FIELD = {"action_id": ID, "placeholder": plain(150), "focus_on_load": boolean}
OPTION, CHOICE = option(plain(75)), option(text(75))
IMAGE = shape({"image_url": URL, "alt_text": string(2000)})
PICKERS = {
    "static_select": shape({"options": many(OPTION, 100)}, initial_option=OPTION, **FIELD),
    "checkboxes": shape({"options": many(CHOICE, 10)}, initial_options=many(CHOICE, 10), **CONTROL),
    "radio_buttons": shape({"options": many(CHOICE, 10)}, initial_option=CHOICE, **CONTROL),
    "datepicker": shape({}, initial_date=string(10, 10), **FIELD),
    "timepicker": shape({}, initial_time=string(5, 5), timezone=ID, **FIELD),
}
CONTROLS = PICKERS | {
    "button": shape(
        {"text": plain(75)},
        value=string(2000),
        url=URL,
        style=STYLE,
        accessibility_label=string(75),
        **CONTROL,
    ),
    "overflow": shape({"options": many(OPTION, 5)}, **CONTROL),
}
TEXT_INPUT = shape(
    {},
    initial_value=string(3000, 0),
    multiline=boolean,
    min_length=one_of(*range(3001)),
    max_length=one_of(*range(1, 3001)),
    **FIELD,
)
BLOCKS = {
    "section": shape(
        {},
        text=text(3000),
        fields=many(text(2000), 10),
        accessory=by_type(image=IMAGE, **CONTROLS),
        expand=boolean,
        block_id=ID,
    ),
    "context": shape({"elements": many(text(3000, image=IMAGE), 10)}, block_id=ID),
    "actions": shape({"elements": many(by_type(**CONTROLS), 25)}, block_id=ID),
    "header": shape({"text": plain(150)}, block_id=ID),
    "divider": shape({}, block_id=ID),
    "image": shape({"image_url": URL, "alt_text": string(2000)}, title=plain(2000), block_id=ID),
    "input": shape(
        {"label": plain(2000), "element": by_type(plain_text_input=TEXT_INPUT, **PICKERS)},
        hint=plain(2000),
        optional=boolean,
        dispatch_action=boolean,
        block_id=ID,
    ),
}
MARKDOWN = shape({"text": string(MARKDOWN_TEXT)}, block_id=ID)
MESSAGE = many(by_type(markdown=MARKDOWN, **BLOCKS), 50, 0)
VIEW_BLOCKS = {"blocks": many(by_type(**BLOCKS), 100, 0)}
VIEW = {"callback_id": string(255, 0), "private_metadata": string(3000, 0), "external_id": ID}
VIEWS = {
    "home": shape(VIEW_BLOCKS, **VIEW),
    "modal": shape(
        VIEW_BLOCKS | {"title": plain(24)},
        submit=plain(24),
        close=plain(24),
        clear_on_close=boolean,
        notify_on_close=boolean,
        **VIEW,
    ),
}


def elements(block):
    single = block.get("accessory") or block.get("element")
    return [single] if single else block.get("elements", [])


def check_message(blocks):
    MESSAGE(blocks, "/blocks")
    _check_together(blocks, "/blocks")
    size = sum(len(each["text"]) for each in texts(blocks))
    markdown = sum(len(block["text"]) for block in blocks if block["type"] == "markdown")
    if size > MESSAGE_TEXT or markdown > MARKDOWN_TEXT:
        raise Invalid("msg_blocks_too_long", f"{size} characters of text in one message")


def check_view(view, kind):
    try:
        by_type(**{kind: VIEWS[kind]})(view, "/view")
        _check_together(view["blocks"], "/view/blocks")
        has_inputs = any(block["type"] == "input" for block in view["blocks"])
        need(kind == "home" or "submit" in view or not has_inputs, "/view", "inputs need a submit")
    except Invalid as invalid:
        raise Invalid("invalid_arguments", invalid.detail) from None


def _check_together(blocks, path):
    _unique(blocks, "block_id", path)
    for at, block in enumerate(blocks):
        here = f"{path}/{at}"
        _unique(elements(block), "action_id", here)
        for element in elements(block):
            _unique(element.get("options", ()), "value", here)
        if block["type"] == "section":
            need("text" in block or "fields" in block, here, "needs text or fields")


def _unique(items, key, path):
    values = [item[key] for item in items if key in item]
    need(len(values) == len(set(values)), path, f"{key} already exists")


def with_ids(blocks):
    """Fill in the ids that Slack makes up where an app gives none."""
    for at, block in enumerate(blocks):
        block.setdefault("block_id", f"auto{at}")
        for place, element in enumerate(elements(block)):
            if element["type"] not in ("plain_text", "mrkdwn", "image"):
                element.setdefault("action_id", f"auto{at}.{place}")
    return blocks
