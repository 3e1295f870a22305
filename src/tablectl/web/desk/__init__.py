"""The director's desk while a night runs: its pages, and the forms on them."""

from tablectl.web.desk import pages, submitting
from tablectl.web.routing import Router

router = Router()
router.routes += [*pages.router.routes, *submitting.router.routes]
