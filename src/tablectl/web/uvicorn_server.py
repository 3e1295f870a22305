"""Runs the app under uvicorn, on the calling thread."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette

from tablectl.web.streams import Streams

TICKS_PER_SECOND = 10


def serve(
    app: Starlette, listener: socket.socket, each_second: Callable[[], None], is_over: Callable[[], bool]
) -> None:
    """Serves until `is_over`, calling `each_second` meanwhile."""
    streams: Streams = app.state.streams

    class Server(uvicorn.Server):
        async def main_loop(self) -> None:
            loop = asyncio.get_running_loop()

            def wake() -> None:
                # The loop may have closed since, which must not raise on the state thread.
                with suppress(RuntimeError):
                    if not streams.changed.is_set():
                        loop.call_soon_threadsafe(streams.changed.set)

            app.state.night_access.gateway.on_change = wake
            rendering, ticks = asyncio.create_task(streams.run()), 0
            try:
                while not is_over():
                    if ticks % TICKS_PER_SECOND == 0:
                        each_second()
                    ticks += 1
                    await asyncio.sleep(0.1)
            finally:
                rendering.cancel()
                streams.close()

    config = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        log_level="critical",
        access_log=False,
        # There is no proxy, so a forwarded address would only be a way round the guess limit.
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=1,
    )
    asyncio.run(Server(config).serve([listener]))
