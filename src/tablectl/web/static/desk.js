// The desk's conveniences: who takes the cash, the search, and a count sheet's running total.
"use strict";
(() => {
  const cashier = () => localStorage.getItem("by") || "";

  // After the first tap of two, the same spot may hold the next player's button.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("form:not([action$=nudge]) button")) event.preventDefault();
  });

  function search() {
    const typed = document.getElementById("finder")?.value.trim() || "";
    document.body.classList.toggle("searching", typed !== "");
    for (const row of document.getElementById("register")?.children || []) {
      row.classList.toggle("exact", row.id === `ticket-${Number(typed)}`);
    }
  }

  // The name goes by storage, so that it stays out of the address and the browser's history.
  document.addEventListener("click", (event) => {
    if (event.target.id !== "walk-in") return;
    const finder = document.getElementById("finder");
    sessionStorage.setItem("walk-in", /^[\d\s]*$/.test(finder.value) ? "" : finder.value.trim());
    finder.value = "";
  });

  addEventListener("pageshow", () => {
    const name = sessionStorage.getItem("walk-in"), box = document.querySelector("#page details input[name=name]:not([type=hidden])");
    sessionStorage.removeItem("walk-in");
    if (name === null || !box) return;
    box.closest("details").open = true;
    box.value = name;
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });

  const say = (hundredths) =>
    (hundredths / 100).toLocaleString("en", { minimumFractionDigits: hundredths % 100 ? 2 : 0 });

  // In hundredths, or NaN. It must agree with read_amount in amounts.py.
  function readAmount(typed) {
    const text = typed.toLowerCase().replace(/\p{Bidi_Control}/gu, "").trim().replace(/\s+/g, " ");
    if (!text) return 0;
    const found = /^(?:[$€£¥₹]|usd|eur|gbp|t\$?)? ?([\d.,'’ ]*\d)(?:[.,]-)? ?([km]?) ?(?:[$€£¥₹]|usd|eur|gbp|chips?)?$/.exec(text.slice(0, 40));
    if (!found || text.length >= 40) return NaN;
    const digits = found[1], zeros = { "": 2, k: 5, m: 8 }[found[2]];
    if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) && digits.includes(found[2] ? "," : ".")) return NaN;
    const grouped = /^(?<whole>[1-9]\d{0,2}([.,'’ ])(?:\d{3}\2)*\d{3})(?:(?!\2)[.,](?<part>\d\d?))?$/;
    const lakhs = /^(?<whole>[1-9]\d?,(?:\d\d,)+\d{3})(?:\.(?<part>\d\d?))?$/;
    const plain = /^(?<whole>\d*)(?:[.,](?<part>\d+))?$/;
    const read = (!found[2] && (grouped.exec(digits) || lakhs.exec(digits))) || plain.exec(digits);
    if (!read) return NaN;
    const { whole, part = "" } = read.groups;
    const amount = Number(`${whole.replace(/\D/g, "")}.${part}0e${zeros}`);
    return Number.isInteger(amount) && amount <= 1e14 && (found[2] || part.length <= 2) ? amount : NaN;
  }

  function addUp() {
    for (const output of document.querySelectorAll("output[data-due]")) {
      const boxes = [...output.form.querySelectorAll("[data-adds]")];
      const total = boxes.reduce((sum, box) => sum + readAmount(box.value), 0);
      const due = Number(output.dataset.due), gap = total - due;
      const verdict = gap ? `${say(Math.abs(gap))} ${gap > 0 ? "over" : "short of"} ${say(due)}` : "it balances";
      output.textContent = Number.isNaN(total) ? "One of these is not a number" : `Total ${say(total)}${due ? `: ${verdict}` : ""}`;
      output.className = due ? (gap ? "amber" : "green") : "";
    }
  }

  function refresh() {
    for (const box of document.querySelectorAll("[data-by]:not(:focus)")) box.value = cashier();
    for (const box of document.querySelectorAll("[data-phone-time]:not(:focus)")) {
      box.value ||= new Date().toTimeString().slice(0, 5);
    }
    search();
    addUp();
  }

  document.addEventListener("input", (event) => {
    if (event.target.matches("[data-by]")) localStorage.setItem("by", event.target.value);
    refresh();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-adds]")) return;
    const boxes = [...event.target.form.querySelectorAll("[data-adds]")];
    const next = boxes[boxes.indexOf(event.target) + 1];
    if (next) (event.preventDefault(), next.focus(), next.select());
  });
  document.addEventListener("live", refresh);
  document.addEventListener("done", refresh);
  addEventListener("pageshow", refresh);
  refresh();
})();
