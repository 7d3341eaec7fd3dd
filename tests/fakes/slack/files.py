"""Uploads and downloads."""

import mimetypes
from dataclasses import dataclass, field

from aiohttp import web

from tests.fakes.slack import chat
from tests.fakes.slack.refusals import Invalid, Refused, required


@dataclass
class File:
    id: str
    name: str
    size: int
    url: str
    content: bytes | None = field(default=None, repr=False)
    completed: bool = False

    def as_json(self):
        return {
            "id": self.id,
            "name": self.name,
            "title": self.name,
            "size": self.size,
            "mode": "hosted",
            "filetype": self.name.rpartition(".")[2].lower(),
            "mimetype": mimetypes.guess_type(self.name)[0] or "application/octet-stream",
            "url_private": self.url,
            "url_private_download": self.url,
        }


def new_file(slack, name, size, content=None):
    id = slack.new_id("F")
    slack.files[id] = File(
        id, name, size, f"{slack.origin}/files/{id}", content, content is not None
    )
    return slack.files[id]


def _find(slack, id):
    if id not in slack.files:
        raise Refused("file_not_found")
    return slack.files[id]


def info(slack, args):
    return {"file": _find(slack, required(args, "file")).as_json()}


def start_upload(slack, args):
    if (length := int(required(args, "length"))) < 1:
        raise Invalid("invalid_arguments", "length must be greater than 0")
    file = new_file(slack, required(args, "filename"), length)
    return {"file_id": file.id, "upload_url": file.url}


async def upload(slack, request):
    file = slack.files[request.match_info["id"]]
    if request.content_type == "multipart/form-data":
        file.content = bytes(await (await (await request.multipart()).next()).read())
    else:
        file.content = await request.read()
    return web.Response(text=f"OK - {len(file.content)}")


def complete_upload(slack, args):
    files = tuple(_find(slack, each["id"]) for each in required(args, "files"))
    for file in files:
        if file.completed or len(file.content or b"") != file.size:
            raise Invalid("invalid_arguments", f"{file.name} is completed twice, or not uploaded")
    if where := args.get("channel_id") or args.get("channels"):
        if where in slack.people:
            raise Invalid("invalid_arguments", "channel_id must be a conversation, not a user")
        channel = chat.writable(slack.find_channel(where))
        chat.send(slack, channel, args, fallback=args.get("initial_comment") or "", files=files)
    for file in files:
        file.completed = True
    return {"files": [file.as_json() for file in files]}


def download(slack, id, token):
    if token != slack.bot_token or not slack.has_scope("files:read"):
        # Slack does not answer with an error, but with its sign-in page.
        return web.Response(text="<!DOCTYPE html><title>Sign in</title>", content_type="text/html")
    if id not in slack.files:
        return web.Response(status=404)
    file = slack.files[id]
    return web.Response(body=file.content, content_type=file.as_json()["mimetype"])
