"""The two addresses of OpenID Connect's code flow: one sends a browser to the provider, and one takes it back."""

import logging
from collections.abc import Mapping
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from deoexplore.errors import DeoError
from deoexplore.ui.signin.access import team
from deoexplore.ui.signin.sessions import LIFETIME, Session, Sessions
from deoexplore.ui.signin.team import CALLBACK, Team

SIGN_IN = "auth/login"
PROBLEM = "sign-in"
"""The parameter of the address that names one of the `PROBLEMS`."""
PROBLEMS = {
    "down": "The sign-in provider cannot be reached. Try again in a while, and tell the study's owner if it lasts.",
    "refused": "The sign-in provider refused to sign you in. If you did not cancel it, tell the study's owner.",
    "stale": "That sign-in was begun too long ago, or in another tab, or this browser keeps no cookies. Try again.",
    "failed": "The sign-in provider's answer could not be used. Tell the study's owner: the app's log has the reason.",
}

_log = logging.getLogger(__name__)


def routes() -> list[Route]:
    """The routes, under the path at which the app is served."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [Route(f"{base}/{SIGN_IN}", _sign_in), Route(f"{base}/{CALLBACK}", _come_back)]


async def _sign_in(request: Request) -> Response:
    if not (found := _usable_team()):
        return RedirectResponse("../")
    request.session["next"] = request.query_params.get("next", "")[:1000]
    try:
        provider = await _provider(found)
        return await provider.authorize_redirect(request, found.auth["redirect_uri"])
    except Exception as error:
        return _report(found, "down", error)


async def _come_back(request: Request) -> Response:
    if not (found := _usable_team()):
        return RedirectResponse("./")
    if not {"code", "error"} & request.query_params.keys():  # The provider sends people here after signing out too.
        return RedirectResponse(found.home)
    sessions = Sessions(found)
    try:
        token = sessions.start(await _identify(found, request))
    except Exception as error:  # Whatever went wrong, nobody is signed in, and the visitor is told.
        return _report(found, _kind_of(error), error)
    sessions.end(request.cookies)
    response = RedirectResponse(found.home + request.session.pop("next", ""))
    is_secure = found.home.startswith("https:")
    path = found.path.rstrip("/") or "/"
    response.set_cookie(sessions.cookie, token, LIFETIME, path=path, secure=is_secure, httponly=True, samesite="lax")
    return response


def _usable_team() -> Team | None:
    """Without one, the visitor goes to the app's own page, which says what is wrong."""
    try:
        return team()
    except DeoError:
        return None


async def _provider(found: Team) -> Any:
    """Authlib's client for the provider, with the provider's description loaded."""
    from authlib.integrations.starlette_client import OAuth

    settings = {name: found.auth[name] for name in ("client_id", "client_secret", "server_metadata_url")}
    options = {"scope": "openid email profile", "prompt": "select_account", **found.auth.get("client_kwargs", {})}
    provider = OAuth().register("provider", client_kwargs=options, **settings)
    metadata = await provider.load_server_metadata()
    if "S256" in (metadata.get("code_challenge_methods_supported") or []):
        provider.client_kwargs["code_challenge_method"] = "S256"
    return provider


async def _identify(found: Team, request: Request) -> Session:
    """Exchange the code for tokens, which Authlib checks, and find out whose they are."""
    provider = await _provider(found)
    tokens = await provider.authorize_access_token(request)
    claims = tokens["userinfo"]  # Authlib's name for the claims of the ID token.
    if not claims.get("email") and "userinfo_endpoint" in provider.server_metadata:
        details = await provider.userinfo(token=tokens)
        if details.get("sub") != claims["sub"]:
            raise DeoError("The UserInfo endpoint described someone other than the person who signed in.")
        claims = {**claims, **details}
    if "end_session_endpoint" not in provider.server_metadata:
        return Session(_verified_address(claims))
    way_out = await provider.create_logout_url(
        found.auth["redirect_uri"], tokens["id_token"], client_id=found.auth["client_id"]
    )
    return Session(_verified_address(claims), way_out["url"])


def _verified_address(claims: Mapping[str, Any]) -> str:
    """Some providers give the mark as text, and some, whose addresses are all their own, give none."""
    is_verified = str(claims.get("email_verified", True)).lower() == "true"
    return str(claims.get("email") or "").strip().lower() if is_verified else ""


def _kind_of(error: Exception) -> str:
    from authlib.integrations.base_client import MismatchingStateError, OAuthError
    from httpx2 import HTTPError

    if isinstance(error, MismatchingStateError):
        return "stale"
    if isinstance(error, OAuthError):
        return "down" if error.error in ("server_error", "temporarily_unavailable") else "refused"
    return "down" if isinstance(error, HTTPError) else "failed"


def _report(found: Team, problem: str, error: Exception) -> Response:
    _log.error("A sign-in through %s failed: %r", found.auth["server_metadata_url"], error)
    return RedirectResponse(f"{found.home}?{PROBLEM}={problem}")
