// The set-up pages: rows of a table, the phone's own date and time, and finding the first error.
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

  // Captured, so that it comes before the form is read.
  document.addEventListener("submit", ({ target }) => {
    if (target.elements.phone_time) target.elements.phone_time.value = localTime();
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
    let next = rows[rows.indexOf(row) + 1] || rows.at(-2);
    // The last row left gives way to an empty one.
    if (target.dataset.row === "add" || rows.length === 1) {
      row.after((next = row.cloneNode(true)));
      next.querySelector(".error")?.remove();
      for (const box of next.children) box.value = "";
    }
    if (target.dataset.row === "remove") row.remove();
    next.firstElementChild.focus();
  });

  // After any reply has been put into the page, and scrolled to.
  document.addEventListener("live", () => setTimeout(() => {
    offerToday();
    document.querySelector(".maker:has(~ form .banner)")?.removeAttribute("open");
    document.querySelector(".error, form .banner")?.scrollIntoView({ block: "center" });
  }));
})();
