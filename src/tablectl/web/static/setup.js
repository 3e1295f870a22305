// The set-up pages: rows of a table, the phone's own date and time, an import's preview, and finding the first error.
"use strict";
(() => {
  const localTime = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60000).toISOString().slice(0, 19);

  function offerToday() {
    const today = localTime().slice(0, 10);
    const date = document.querySelector("form.new [type=date]:not([data-offered])");
    if (!date || date.form.querySelector(".error")) return;
    date.dataset.offered = "";
    if (date.value < today) date.value = today;
  }
  offerToday();

  const source = document.getElementById("source"), preview = document.getElementById("preview");
  const ticked = () => [...document.querySelectorAll(".line")].filter(
    (row) => row.querySelector("[type=checkbox]")?.checked || row.querySelector("select")?.value === "take");

  // As one field, since a form may hold fewer fields than a long list has boxes.
  const players = () => JSON.stringify(ticked().map((row) => ({
    line: Number(row.dataset.line),
    warned: "warned" in row.dataset,
    ...Object.fromEntries([...row.querySelectorAll("[data-part]")].map((box) => [box.dataset.part, box.value])),
  })).sort((a, b) => a.line - b.line));

  function countTicked() {
    const count = document.querySelector("[data-ticked]");
    if (count) count.textContent = `(${ticked().length})`;
  }

  // Corrections to imported levels go by the file's line, so that they outlast reading it again.
  const fixes = { form: "", lines: [], typed: new Map(), added: new Map(), removed: new Set() };
  const levels = () => [...preview.querySelectorAll("[data-lines] .item")];
  const fixKey = (box) => `${fixes.lines[levels().indexOf(box.closest(".item"))] ?? ""} ${box.name}`;
  const forgetFixes = () => [fixes.typed, fixes.added, fixes.removed].forEach((each) => each.clear());

  function addRow(after) {
    const row = after.cloneNode(true);
    after.after(row);
    row.querySelector(".error")?.remove();
    for (const box of row.children) box.value = "";
    return row;
  }

  function putFixesBack() {
    const form = preview?.querySelector("[data-lines]");
    if (!form || form.id === fixes.form || !levels().length) return;
    fixes.form = form.id;
    const lines = (fixes.lines = form.dataset.lines.split(" "));
    for (const [line, earlier] of fixes.added) {
      const at = Math.max(0, lines.findLastIndex((each) => earlier.includes(each)));
      addRow(levels()[at]);
      lines.splice(at + 1, 0, line);
    }
    for (const line of fixes.removed) {
      const at = lines.indexOf(line);
      if (at >= 0 && lines.length > 1) levels()[at].remove(), lines.splice(at, 1);
    }
    for (const box of form.querySelectorAll("[name]")) box.value = fixes.typed.get(fixKey(box)) ?? box.value;
  }

  preview?.addEventListener("input", ({ target }) => {
    if (target.closest("[data-lines]")) fixes.typed.set(fixKey(target), target.value);
  });

  // Where the page was scrolled to, while a changed answer is being read.
  let place = null;
  // The answers about one file must not be sent with another.
  source?.addEventListener("input", () => (preview.replaceChildren(), forgetFixes()));
  preview?.addEventListener("change", ({ target }) => {
    countTicked();
    if (!source || target.form !== source) return;
    if (target.name.startsWith("answer:") && target.name !== "answer:ante_from") {
      for (const tick of preview.querySelectorAll("[name^='line:']")) tick.disabled = true;
    }
    if (target.name === "answer:ante_from") fixes.typed.delete(" betting.ante_from");
    if (target.name === "answer:sheet") {
      forgetFixes();
      for (const other of preview.querySelectorAll("[name^='answer:']")) other.disabled = other !== target;
    }
    place = scrollY;
    // Nothing can be saved, or changed again, until it shows this answer.
    preview.inert = true;
    source.requestSubmit();
  });
  if (source) {
    new MutationObserver(() => (preview.inert = source.hasAttribute("aria-busy")))
      .observe(source, { attributeFilter: ["aria-busy"] });
  }

  // Captured, so that it comes before the form is read.
  document.addEventListener("submit", ({ target }) => {
    if (target.elements.phone_time) target.elements.phone_time.value = localTime();
    if (target.querySelector(".line")) target.elements.players.value = players();
  }, true);

  document.addEventListener("focusin", ({ target }) => {
    const row = target.closest(".item");
    if (!row) return;
    const table = row.parentElement, rows = [...table.querySelectorAll(".item")];
    for (const each of rows) each.classList.toggle("chosen", each === row);
    table.querySelector("[data-row=add]").textContent = `Add after ${rows.indexOf(row) + 1}`;
    table.querySelector("[data-row=remove]").textContent = `Remove row ${rows.indexOf(row) + 1}`;
  });

  document.addEventListener("click", ({ target }) => {
    if (!target.dataset.row) return;
    const table = target.closest(".rows"), rows = [...table.querySelectorAll(".item")];
    const row = table.querySelector(".chosen") || rows.at(-1);
    const at = rows.indexOf(row);
    let next = rows[at + 1] || rows.at(-2);
    // The last row left gives way to an empty one.
    if (target.dataset.row === "add" || rows.length === 1) {
      next = addRow(row);
      const line = `added-${fixes.added.size}`;
      fixes.added.set(line, fixes.lines.slice(0, at + 1));
      fixes.lines.splice(at + 1, 0, line);
    }
    if (target.dataset.row === "remove") row.remove(), fixes.removed.add(...fixes.lines.splice(at, 1));
    next.firstElementChild.focus();
  });

  // After any reply has been put into the page, and scrolled to.
  document.addEventListener("live", () => setTimeout(() => {
    offerToday();
    countTicked();
    putFixesBack();
    if (place !== null) return scrollTo(0, place), (place = null);
    document.querySelector(".maker:has(~ form .banner)")?.removeAttribute("open");
    // An import is read from its top.
    document.querySelector(source ? ".error" : ".error, form .banner")?.scrollIntoView({ block: "center" });
  }));
})();
