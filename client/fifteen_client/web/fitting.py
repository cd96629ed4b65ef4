"""Keeps a view's JSON under a fixed size, because every reply is padded to one length."""

import msgspec

from fifteen_client.web.scene import Json

VIEW_BYTES = 12_000
"""As compact JSON in UTF-8, a view is always shorter than this."""


def fit(view: Json) -> Json:
    """The view, with as much of its log as there is room for."""
    while len(msgspec.json.encode(view)) >= VIEW_BYTES and view["log"]:
        view = {**view, "log": view["log"][1:]}
    return view
