// Keeps the marked regions, and every countdown, up to date.
"use strict";
const live = (() => {
  // Longer than the time between the server's keep-alives.
  const SILENCE = 25000;
  let zero = performance.now() - Number(document.documentElement.dataset.now);
  // Long enough for the next page to come. If this one is still here, that was a download.
  const LEAVING = 10000;
  let source, watchdog, holds = 0, outdated = false;

  // Delays any reload until the returned function is called. A reload would cut short a form's answer, or the way to another page.
  function holdReload() {
    holds += 1;
    return () => --holds || (outdated && location.reload());
  }
  const leaving = () => void setTimeout(holdReload(), LEAVING);

  function fill(element, html) {
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    morph(element, fresh.content);
    tick();
    document.dispatchEvent(new Event("live"));
  }

  function tick() {
    const two = (number) => String(number).padStart(2, "0");
    for (const each of document.querySelectorAll("time[data-ends]")) {
      const left = Math.max(0, Math.ceil((each.dataset.ends - (performance.now() - zero)) / 1000));
      const minutes = Math.floor(left / 60);
      const text = `${minutes < 60 ? two(minutes) : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(left % 60)}`;
      if (each.textContent !== text) each.textContent = text;
      each.classList.toggle("last-minute", left <= 60);
    }
  }

  const regions = () => [...document.querySelectorAll("[data-live]")];

  function hear(event) {
    const message = JSON.parse(event.data);
    zero = performance.now() - message.now;
    connected(true);
    outdated = String(message.names) !== String(regions().map((each) => each.dataset.live));
    if (outdated) return holds || location.reload();
    for (const each of regions()) {
      if (each.dataset.live in message.regions) fill(each, message.regions[each.dataset.live]);
    }
  }

  function connected(yes) {
    document.getElementById("offline").hidden = yes;
    clearTimeout(watchdog);
    watchdog = setTimeout(() => (connected(false), connect()), yes ? SILENCE : 3000);
  }

  function disconnect() {
    source?.close();
    clearTimeout(watchdog);
  }

  function connect() {
    source?.close();
    source = new EventSource(location.href);
    source.onmessage = hear;
    source.onerror = async () => {
      if (source.readyState !== EventSource.CLOSED) return connected(false);
      connected(false);
      // The box answered, but with no stream. If this page now leads elsewhere, as to signing in, follow it.
      const reply = await fetch(location.href).catch(() => null);
      if (reply?.redirected) location.replace(reply.url);
    };
  }

  // A browser allows few connections to one box, so a page that is out of sight gives up its own.
  if (regions().length > 1) {
    document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : connect()));
    addEventListener("beforeunload", () => {
      source.onerror = null;
      leaving();
    });
    connect();
  }
  tick();
  setInterval(tick, 100);
  return { fill, holdReload, leaving };
})();
