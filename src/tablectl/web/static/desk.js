// The desk's conveniences: who takes the cash, the search, and a sheet's running total.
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

  const say = (hundredths) =>
    (hundredths / 100).toLocaleString("en", { minimumFractionDigits: hundredths % 100 ? 2 : 0 });

  function addUp() {
    for (const output of document.querySelectorAll("output[data-due]")) {
      const boxes = [...output.form.querySelectorAll("[data-adds]")];
      const total = boxes.reduce((sum, box) => sum + Math.round(box.value.replaceAll(",", "") * 100), 0);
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
