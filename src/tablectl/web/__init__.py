"""The web app: the director's desk, the dealers' keypads and the room's pages.

A module of routes makes a `Router`, and adds its name to `MODULES` in `app.py`:

    router = Router()

    @router.page("/desk/players", director_only)
    def players(request: Request) -> Page:
        return Page("desk/players.html", players=night_access(request).desk().players)

    @router.action("/desk/check-in", director_only)
    async def check_in(request: Request, form: Form) -> Done:
        return Done(await direct(request, form, CheckIn(form.text("name"))))

    @router.file("/desk/results.csv", director_only)
    async def results(request: Request) -> Response: ...

Guards (`guards.py`) are `anyone`, `director_only` and `dealer_only`, which needs `{table:int}` in the path.

`night_access(request)` reads the latest night without waiting: `night`, `view(table)`, `desk()` and
`house()`. The last three refuse with `no_house` before a night is open, which sends the director to
`/desk/new`. It changes the night by `await submit(command)`, `open_house(house)` or `ask(job)`, which runs
`job(runner)` on the state thread. `direct` wraps a command in `Desk`, in `Careful` until the director has
confirmed it, and in `Force` once they have overruled.

The same routes serve a past night under `/desk/past/KEY`, for the parts of the desk that `past_nights.py`
lists. Write plain `/desk/...` addresses in templates and in `go=`, and none in scripts: they are rewritten,
and `night_access` gives that night. A template's `past` is then its date.

Templates extend `base.html` (blocks `title`, `head`, `content`, `nav`). Each is given `view` (or None),
`role`, `path`, `live`, `countdown(seconds)` and the filters `say`, `money`, `ordinal` and `time`.
`{% call live("name") %}...{% endcall %}` marks a region that stays live; regions do not nest. A page is
rendered again after each change, once for everyone with that address and role, so a page function must be
quick and have no effects. Typing, focus and open <details> survive. Give each row of a list an `id`.

Every `<form method="post">` is sent by `static/app.js` without a reload, with the pressed button's name,
value and `formaction`. `Done(echo)` shows a toast and resets the form (unless it has `data-keep`), `go=`
opens another page, and `html=` fills the element whose id is the form's `data-into`. A `Refusal` or
`SetupError` is shown and the form kept; a `policy` refusal offers Overrule. `data-confirm="Sure?"` on the
form or button asks first. `<input data-filter="list-id">` hides that list's rows that do not match.
Inline scripts, inline styles and other hosts are forbidden: put a file in `static/`, and link it from the
`head` block. `static/app.css` lists the components.

`tests/web/conftest.py` serves the app, with HTTP clients and Chromium phones. `access.json` in the data
folder holds the PINs' hashes, and must stay out of backups.
"""
