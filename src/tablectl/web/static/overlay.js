// Keeps the overlay up to date. It never reloads: a reload that failed would leave OBS on an error page for good.
"use strict";
(() => {
  // In milliseconds. SILENCE is longer than the time between the server's keep-alives.
  const SILENCE = 15000, RETRY = 1000, STALE = 4000, RESULT = 8000;
  const region = document.querySelector("[data-live]"), marks = document.body.classList;
  const result = () => document.getElementById("players")?.dataset.result;
  let source, watchdog, fading, settling;

  function hear(event) {
    const message = JSON.parse(event.data), before = result();
    // No regions at all means that the address has been withdrawn.
    const html = message.names.length ? message.regions.overlay : "";
    connectIn(SILENCE);
    fading = clearTimeout(fading);
    marks.remove("offline");
    if (html === undefined) return;
    const fresh = document.createElement("template");
    fresh.innerHTML = html;
    morph(region, fresh.content);
    if (result() === before) return;
    // A hand's result stands alone for a while, and then everyone's stack joins it.
    clearTimeout(settling);
    marks.toggle("settled", before !== "");
    if (result()) settling = setTimeout(() => marks.add("settled"), RESULT);
  }

  function connectIn(delay) {
    clearTimeout(watchdog);
    watchdog = setTimeout(connect, delay);
  }

  // An old hand must not stay on air, but a moment's loss should not show.
  function fadeSoon() {
    fading ??= setTimeout(() => marks.add("offline"), STALE);
  }

  function connect() {
    fadeSoon();
    source?.close();
    source = new EventSource(location.href);
    source.onmessage = hear;
    source.onerror = () => {
      source.close();
      fadeSoon();
      connectIn(RETRY);
    };
    connectIn(SILENCE);
  }

  connect();
})();
