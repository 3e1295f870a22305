// Sends forms without a reload, and shows what came of them.
"use strict";
const app = (() => {
  const box = document.getElementById("toast");
  let fading;
  // A number or a name that follows a Hebrew or Arabic name would otherwise be shown before it.
  const inOrder = (text) => text.replace(/[\u0590-\u08ff]+(?:[ -][\u0590-\u08ff]+)*/g, "$&\u200e");

  function toast(text, refused = false, overrule = null) {
    box.replaceChildren(Object.assign(document.createElement("span"), { textContent: inOrder(text) }));
    if (overrule) box.append(Object.assign(document.createElement("button"), { textContent: "Overrule", onclick: overrule }));
    box.className = refused ? "refused" : "";
    box.hidden = !text;
    clearTimeout(fading);
    fading = setTimeout(() => (box.hidden = true), refused ? 15000 : Math.max(4000, 70 * (text?.length ?? 0)));
  }
  box.onclick = () => (box.hidden = true);

  // Resolves to the reason given, or to null if they cancel.
  function ask(question, yes, withReason) {
    const dialog = document.getElementById("ask");
    const [cancel, agree] = dialog.querySelectorAll("button");
    dialog.querySelector("form").reset();
    dialog.querySelector("p").textContent = inOrder(question);
    dialog.querySelector("label").hidden = !withReason;
    agree.textContent = yes;
    cancel.onclick = () => dialog.close();
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => {
      dialog.onclose = () => resolve(dialog.returnValue ? dialog.querySelector("input").value : null);
    });
  }

  // Rejects only if the box was not heard from.
  async function post(url, body, patience = 60000) {
    const signal = AbortSignal.timeout?.(patience);
    const reply = await fetch(url, { method: "POST", body, signal, headers: { "X-Tablectl": "1" } });
    return reply.headers.get("content-type")?.includes("json") ? reply.json() : { error: await reply.text() };
  }

  async function send(form, url, data) {
    form.setAttribute("aria-busy", "true");
    const release = live.holdReload();
    const done = await post(url, data).catch(() => ({
      error: "The box did not answer. Check the Wi-Fi, and see whether that went through before you repeat it.",
    }));
    form.removeAttribute("aria-busy");
    // Not every phone says when a page is about to be left.
    if (done.go) live.leaving();
    release();
    if (done.question) {
      if ((await ask(`${done.error} Is that right?`, "Yes, go on", false)) === null) return;
      data.set("sure", "yes");
      return send(form, url, data);
    }
    if (done.error) {
      const overrule = async () => {
        const reason = await ask(`${done.error} Overruling this is recorded as a ruling.`, "Overrule", true);
        if (reason === null) return;
        data.set("overrule", "yes");
        data.set("overrule_reason", reason);
        send(form, url, data);
      };
      return toast(done.error, true, done.policy && !data.has("overrule") ? overrule : null);
    }
    if (done.go) {
      sessionStorage.setItem("echo", done.echo);
      return location.assign(done.go);
    }
    toast(done.echo);
    const target = document.getElementById(form.dataset.into);
    if (target) {
      live.fill(target, done.html);
      target.scrollIntoView({ block: "nearest" });
    } else if (!("keep" in form.dataset)) {
      HTMLFormElement.prototype.reset.call(form);
      filter();
    }
    form.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: done }));
  }

  document.addEventListener("submit", async (event) => {
    const form = event.target, button = event.submitter;
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    // Read now, since the region may change while a question is open.
    const url = button?.getAttribute("formaction") || form.getAttribute("action") || location.pathname;
    const data = new FormData(form);
    // Who is at this phone, for the cash sheet and the rulings.
    data.set("by", localStorage.getItem("by") || "");
    // So that it cannot land on a night that began after this page was drawn.
    data.set("journal", document.getElementById("journal")?.value || "");
    // For a box that does not know the time.
    data.set("phone_time", new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 19));
    if (button?.name) data.append(button.name, button.value);
    const question = button?.dataset.confirm || form.dataset.confirm;
    if (question && (await ask(question, button?.firstChild?.textContent.trim() || "Yes", false)) === null) return;
    send(form, url, data);
  });

  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

  function filter() {
    for (const input of document.querySelectorAll("input[data-filter]")) {
      const words = plain(input.value).split(/\s+/);
      for (const row of document.getElementById(input.dataset.filter)?.children || []) {
        const text = plain(row.dataset.search ?? row.textContent);
        row.hidden = !words.every((word) => text.includes(word));
      }
    }
  }
  document.addEventListener("input", filter);
  document.addEventListener("live", filter);

  toast(sessionStorage.getItem("echo") || "");
  sessionStorage.removeItem("echo");
  return { post, toast };
})();
