"""Live pages, by server-sent events. Each is rendered once for a change, however many phones show it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import suppress

import msgspec

from tablectl.runtime.faults import log_fault

# A key reaches the table's own screen before any page is rendered.
RENDER_DELAY_SECONDS = 0.03
# With that, ten renderings a second at most.
REST_SECONDS = 0.07
# Refreshes (at least one a second) between keep-alives. Without them a page shows that it is offline.
KEEP_ALIVE_REFRESHES = 10
MOST_STREAMS = 500


class Channel:
    def __init__(self, render: Callable[[], dict[str, str]], now: Callable[[], int]) -> None:
        self._render, self._now = render, now
        # Each listener, with a check that its phone may still see the page.
        self.listeners: dict[asyncio.Event, Callable[[], bool]] = {}
        self._regions: dict[str, str] = {}
        self._quiet = 0
        self.number = 0
        self.change = b""

    def refresh(self) -> None:
        regions = self._render()
        self._quiet += 1
        if regions != self._regions or self._quiet >= KEEP_ALIVE_REFRESHES:
            changed = {name: html for name, html in regions.items() if self._regions.get(name) != html}
            self._regions, self._quiet, self.number = regions, 0, self.number + 1
            self.change = self._message(changed)
            for listener in self.listeners:
                listener.set()
        for listener, allowed in self.listeners.items():
            if not allowed():
                listener.set()

    def whole(self) -> bytes:
        return self._message(self._regions)

    def _message(self, changed: dict[str, str]) -> bytes:
        body = {"now": self._now(), "names": list(self._regions), "regions": changed}
        return b"data: " + msgspec.json.encode(body) + b"\n\n"


class Streams:
    def __init__(self) -> None:
        self._channels: dict[Hashable, Channel] = {}
        self.changed = asyncio.Event()
        self._closed = False

    @property
    def is_full(self) -> bool:
        return sum(len(channel.listeners) for channel in self._channels.values()) >= MOST_STREAMS

    async def run(self) -> None:
        while True:
            await self.changed.wait()
            await asyncio.sleep(RENDER_DELAY_SECONDS)
            self.changed.clear()
            for channel in list(self._channels.values()):
                _refresh(channel)
                await asyncio.sleep(0)
            await asyncio.sleep(REST_SECONDS)

    def close(self) -> None:
        self._closed = True
        for channel in self._channels.values():
            for listener in channel.listeners:
                listener.set()

    async def listen(self, key: Hashable, new: Channel, allowed: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Yields a page's changes. A phone that falls behind is sent the whole latest page, not a queue."""
        channel, woken = self._channels.setdefault(key, new), asyncio.Event()
        if channel is new:
            _refresh(channel)
        channel.listeners[woken] = allowed
        try:
            seen = channel.number
            yield b"retry: 1000\n" + channel.whole()
            while not self._closed:
                await woken.wait()
                woken.clear()
                if not allowed():
                    return
                missed, seen = channel.number - seen != 1, channel.number
                yield channel.whole() if missed else channel.change
        finally:
            del channel.listeners[woken]
            if not channel.listeners:
                with suppress(KeyError):
                    del self._channels[key]


def _refresh(channel: Channel) -> None:
    try:
        channel.refresh()
    except Exception as error:
        log_fault("a live page", error)
