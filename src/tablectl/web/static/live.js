// Keeps the marked regions, and every countdown, up to date.
"use strict";
const live = (() => {
  // Longer than the box ever stays silent.
  const SILENCE = 25000;
  let zero = performance.now() - Number(document.documentElement.dataset.now);
  let source, watchdog;

  // Changes only what differs, so that focus, typing and a finger on a button all survive.
  function morph(old, fresh) {
    let at = old.firstChild;
    const wanted = new Set([...fresh.children].map(key));
    for (const child of [...old.children]) {
      if (key(child) && !wanted.has(key(child))) {
        if (child === at) at = at.nextSibling;
        child.remove();
      }
    }
    for (const node of [...fresh.childNodes]) {
      const twin = key(node) ? [...old.children].find((each) => key(each) === key(node)) : at;
      if (!twin || twin.nodeName !== node.nodeName || key(twin) !== key(node) || name(twin) !== name(node)) {
        old.insertBefore(node, at);
        continue;
      }
      if (twin === at) at = at.nextSibling;
      else old.insertBefore(twin, at);
      if (node.nodeType !== Node.ELEMENT_NODE) twin.nodeValue = node.nodeValue;
      else if (!twin.isEqualNode(node)) update(twin, node);
    }
    while (at) {
      const next = at.nextSibling;
      at.remove();
      at = next;
    }
  }
  const key = (node) => node.getAttribute?.("id") || "";
  const name = (node) => node.getAttribute?.("name");

  function update(old, fresh) {
    const own = (attribute) => attribute === "aria-busy" || (attribute === "open" && old.matches("details"));
    for (const each of old.getAttributeNames()) if (!own(each) && !fresh.hasAttribute(each)) old.removeAttribute(each);
    for (const { name, value } of fresh.attributes) if (!own(name)) old.setAttribute(name, value);
    if (!(old.matches("select, textarea") && old === document.activeElement)) morph(old, fresh);
  }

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
    if (String(message.names) !== String(regions().map((each) => each.dataset.live))) return location.reload();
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
    addEventListener("beforeunload", () => (source.onerror = null));
    connect();
  }
  tick();
  setInterval(tick, 100);
  return { fill };
})();
