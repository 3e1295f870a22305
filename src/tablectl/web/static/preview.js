// Asks the box about a form of settings as it is typed: what is wrong with it, and what it would pay.
"use strict";
(() => {
  let timer, asked = 0, typedSinceSaving = false;

  function boxOf(form, place) {
    const named = (name) => [...form.querySelectorAll("[data-setting]")].find((each) => each.dataset.setting === name);
    const [path, row] = place.split(":");
    return named(place) || named(path)?.querySelectorAll(".item")[row - 1];
  }

  function show(form, reply) {
    // What Save said, such as that another phone has changed a setting, stays until they type again.
    if (typedSinceSaving) for (const old of form.querySelectorAll("[data-setting] .error")) old.remove();
    for (const [place, text] of Object.entries(reply.errors)) {
      const box = boxOf(form, place);
      if (box?.querySelector(".error")) continue;
      box?.append(Object.assign(document.createElement("b"), { className: "error red", role: "alert", textContent: text }));
      box?.closest("details")?.setAttribute("open", "");
    }
    for (const each of form.querySelectorAll("[data-setting]")) each.classList.toggle("unused", reply.unused.includes(each.dataset.setting));
    for (const each of form.querySelectorAll("[data-extra]")) each.classList.toggle("on", reply.on.includes(each.dataset.extra));
    const figures = form.querySelector("[data-figures]"), brief = form.querySelector(".in-brief");
    if (!figures) return;
    figures.innerHTML = reply.html;
    brief.textContent = reply.brief;
    brief.href = form.querySelector(".error") ? `#${(form.querySelector(".error").id = "first-error")}` : "#figures";
    brief.classList.toggle("wrong", Object.keys(reply.errors).length > 0);
  }

  async function ask() {
    const url = document.querySelector("[data-preview]")?.dataset.preview, mine = ++asked;
    const form = document.querySelector("[data-preview]")?.closest("form");
    if (!form) return;
    const reply = await app.post(new URL(url, location.href), new FormData(form), 10000).catch(() => ({}));
    if (mine !== asked) return;
    // Figures for what was typed before must not pass for these.
    if (reply.errors) show(form, reply);
    else for (const each of form.querySelectorAll("[data-figures], .in-brief")) each.textContent = reply.error || "The box did not answer, so there is no preview.";
  }

  const soon = () => { asked++; typedSinceSaving = true; clearTimeout(timer); timer = setTimeout(ask, 250); };
  document.addEventListener("input", ({ target }) => target.closest("[data-preview]") && soon());
  document.addEventListener("click", ({ target }) => target.dataset.row && soon());
  document.addEventListener("submit", () => { typedSinceSaving = false; });
  // A form that the box has sent again has no figures yet.
  document.addEventListener("live", () => document.querySelector("[data-figures]:empty") && ask());
  if (document.querySelector("[data-figures]")) ask();
})();
