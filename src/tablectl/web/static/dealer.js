// The touch keypad. Strokes are numbered, and sent in order until the box answers, so none is lost or doubled.
"use strict";
(() => {
  // After this the table has moved on, and a late FOLD would do more harm than a missing one.
  const GIVE_UP = 20000;
  const sender = Math.random().toString(36).slice(2);
  const waiting = document.getElementById("waiting");
  const keypad = document.getElementById("keypad");
  const queue = [];
  let first = 0, sending = false, holding;

  async function send(stroke) {
    queue.push(stroke);
    if (sending) return;
    sending = true;
    // A reload would forget the keys that are waiting.
    const release = live.holdReload();
    let heard = Date.now(), unreported = false;
    while (queue.length || unreported) {
      const strokes = queue.slice(0, 50), body = new URLSearchParams({ sender, first, run: keypad.dataset.run });
      for (const each of strokes) body.append("stroke", each);
      const done = await app.post(`${location.pathname}/keys`, body, 3000).catch(() => null);
      waiting.hidden = Boolean(done);
      if (done) {
        heard = Date.now();
        first += queue.splice(0, strokes.length).length;
        // Keys behind one that was refused are skipped. The box sees the gap in the numbers, and stops the keypad.
        const unsafe = done.error || (done.echo === "stop" && queue.some((each) => !each.startsWith("hold")));
        if (unsafe) first += queue.splice(0).length;
        unreported = Boolean(unsafe) && !done.error;
        if (done.error) app.toast(done.error, true);
        continue;
      }
      waiting.textContent = `No answer from the box. Keys waiting: ${queue.length}. Do not press them again.`;
      await new Promise((resolve) => setTimeout(resolve, 300));
      if (Date.now() - heard > GIVE_UP) {
        waiting.textContent = `The last ${queue.length} keys may not have arrived. Check the screen before you go on.`;
        first += queue.splice(0).length;
        break;
      }
    }
    sending = false;
    release();
  }

  keypad.addEventListener("pointerdown", (event) => {
    const key = event.target.closest("[data-key]")?.dataset.key;
    if (!key || event.button) return;
    navigator.vibrate?.(8);
    send(`press ${key}`);
    clearTimeout(holding);
    holding = setTimeout(() => send(`hold ${key}`), keypad.dataset.hold * 1000);
  });
  for (const name of ["pointerup", "pointercancel", "blur"]) addEventListener(name, () => clearTimeout(holding));
  keypad.addEventListener("contextmenu", (event) => event.preventDefault());

  // A choice waits for the whole tap, as its list scrolls. A click with no pointer is a keyboard's.
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-key]");
    if (button && (!keypad.contains(button) || !event.detail)) send(`press ${button.dataset.key}`);
  });

  // A phone's keyboard may rewrite a whole word, so what changed is deleted and typed again.
  let typed = [];
  document.addEventListener("live", () => document.getElementById("typing") || (typed = []));
  document.addEventListener("input", (event) => {
    const now = [...event.target.value];
    while (typed.some((letter, at) => letter !== now[at])) {
      typed.pop();
      send("press CLR");
    }
    for (const letter of now.slice(typed.length)) send(`type [${letter}]`);
    typed = now;
  });
  document.addEventListener("keydown", (event) => event.key === "Enter" && event.target.id === "typing" && send("press OK"));

  // On a small phone the last seats lie below the fold.
  let acting = null;
  document.addEventListener("live", () => {
    const before = acting;
    acting = document.querySelector("#seats .acts");
    if (acting) acting.scrollIntoView({ block: "nearest" });
    else if (before) document.getElementById("screen").scrollTop = 0;
  });
})();
