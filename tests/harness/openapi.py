"""Checks requests against Discord's own schema, when DISCORD_OPENAPI names its file."""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

# The spec's unions give vague errors, so each request is held to its own schema.
_CALLBACKS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}
_ROUTES = {
    r"POST /channels/\d+/messages": "MessageCreateRequest",
    r"PATCH /channels/\d+/messages/\d+": "MessageEditRequestPartial",
    r"POST /webhooks/\d+/[^/]+": "IncomingWebhookRequestPartial",
    r"PATCH /webhooks/\d+/[^/]+/messages/[^/]+": "IncomingWebhookUpdateRequestPartial",
    r"PUT /applications/\d+(/guilds/\d+)?/commands": "ApplicationCommandUpdateRequest",
    r"POST /users/@me/channels": "CreatePrivateChannelRequest",
}
# Where discord.py sends as integers the ids that the spec wants as strings.
_ID_HOLDERS = {
    "attachments",
    "default_values",
    "emoji",
    "users",
    "roles",
    "recipient_id",
    "message_reference",
}


def violations(request):
    spec = os.environ.get("DISCORD_OPENAPI")
    name = spec and request.body is not None and _schema_name(request)
    if not name:
        return []
    bodies = request.body if isinstance(request.body, list) else [request.body]
    return [
        f"{name} at {error.instance_path}: {error.message:.500}"
        for body in bodies
        for error in _validator(spec, name).iter_errors(_ids_as_strings(body))
    ]


def _schema_name(request):
    if request.path.endswith("/callback"):
        return _CALLBACKS[request.body["type"]]
    line = f"{request.method} {request.path}"
    return next((name for route, name in _ROUTES.items() if re.fullmatch(route, line)), None)


@cache
def _schemas(spec):
    return json.loads(Path(spec).read_bytes())["components"]


@cache
def _validator(spec, name):
    schema = {"$ref": f"#/components/schemas/{name}", "components": _schemas(spec)}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=False)


def _ids_as_strings(value, is_id=False):
    if isinstance(value, dict):
        return {
            key: _ids_as_strings(item, key in _ID_HOLDERS or (is_id and key.endswith("id")))
            for key, item in value.items()
        }
    if isinstance(value, list):
        return [_ids_as_strings(item, is_id) for item in value]
    return str(value) if is_id and type(value) is int else value
