"""A new box belongs to whoever can see its TV: the key there lets them choose the director's PIN."""

import asyncio
import hmac

from starlette.requests import Request
from starlette.responses import Response

from tablectl.model.refusal import Refusal
from tablectl.runtime.web_control import WebControl
from tablectl.web.forms import Form
from tablectl.web.guards import access, anyone
from tablectl.web.rendering import Page
from tablectl.web.routing import Done, Router
from tablectl.web.sign_in import signed

router = Router()

_TAKEN = (
    "This box cannot be claimed from a phone, since it is not a new one. Sign in with the director's PIN. "
    "If there is none yet, choose it at the keypad."
)


@router.page("/claim", anyone)
def claim_page(request: Request) -> Page:
    return Page("box/claim.html", key=request.query_params.get("key", ""), taken=_TAKEN * (not _key(request)))


@router.action("/claim", anyone, limit=4096)
async def claim(request: Request, form: Form) -> Response:
    if not (key := _key(request)):
        raise Refusal("claimed", _TAKEN)
    if not hmac.compare_digest("".join(form.text("key").lower().split()).encode(), key.encode()):
        raise Refusal(
            "wrong_key", "That is not the key on the TV, which changes at each start. Scan it again."
        )
    if (pin := form.text("new_pin")) != form.text("new_pin_again"):
        raise Refusal("bad_pin", "The two PINs differ. Type them again.")
    token = await asyncio.to_thread(access(request).claim, pin)
    return signed(Done("The box is yours. Keep the PIN somewhere safe.", go="/desk/box"), token)


def _key(request: Request) -> str:
    web_control: WebControl = request.app.state.web_control
    return web_control.claim_key()
