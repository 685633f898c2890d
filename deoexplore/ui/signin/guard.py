"""What the server checks before Streamlit sees a request."""

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from deoexplore.errors import DeoError
from deoexplore.ui.signin import access

POLICY_VIOLATION, MISDIRECTED = 1008, 421


class Guard:
    """Middleware that explains a wrong address, and hangs up on a tab whose visitor has lost their role."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await self.app(scope, _while_role_lasts(HTTPConnection(scope), receive, send), send)
        elif scope["type"] == "http" and (problem := _wrong_address(HTTPConnection(scope))):
            await PlainTextResponse(problem, MISDIRECTED)(scope, receive, send)
        else:
            await self.app(scope, receive, send)


def _while_role_lasts(connection: HTTPConnection, receive: Receive, send: Send) -> Receive:
    """A click's callback runs before the router's check, so a click made after signing out must never arrive.

    The tab then connects again, and is drawn for what its visitor is now.
    """
    role = access.role(connection.cookies)

    async def checked() -> Message:
        message = await receive()
        if message["type"] != "websocket.receive" or access.role(connection.cookies) == role:
            return message
        await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        return {"type": "websocket.disconnect", "code": POLICY_VIOLATION}

    return checked


def _wrong_address(connection: HTTPConnection) -> str:
    """Why the app will not work at the address asked for. Streamlit would show a page that never stops loading."""
    host, path = connection.url.hostname, connection.url.path
    if path.endswith("/_stcore/health"):  # A proxy may ask this under any name.
        return ""
    try:
        team = access.team()
    except DeoError:
        return ""
    if not team:
        hosts = st.get_option("server.allowedHosts")
        if not hosts or host in hosts:
            return ""
        return f"DEO Explore answers only as {' or '.join(hosts)}, not as {host}. Other names need sign-in set up."
    if host != team.host:
        return (
            f"This study is at {team.home}, but this request was for the host name {host}. Open that address. "
            "If you did, the proxy in front of the app must pass on the Host header."
        )
    if not f"{path}/".startswith(team.path):
        return (
            f"This study is at {team.home}, but this request was for the path {path}. Open that address. "
            "If you did, the proxy in front of the app must pass on the whole path."
        )
    return ""
