// The players' page and the clock page.
"use strict";
(() => {
  setInterval(() => {
    const bar = document.querySelector("progress"), digits = document.querySelector(".digits");
    if (bar) bar.value = bar.max - digits.textContent.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  }, 100);

  const fullScreen = document.getElementById("full-screen");
  if (fullScreen) {
    fullScreen.onclick = () => document.documentElement.requestFullscreen?.();
    // A TV with no pointer could never be rid of it otherwise.
    setTimeout(() => (fullScreen.hidden = true), 10000);
    document.addEventListener("click", fullScreen.onclick);
    return;
  }

  const [mine, finder, input, nobody] = ["mine", "finder", "name", "nobody"].map((id) => document.getElementById(id));
  let name = localStorage.getItem("name");

  function show() {
    const row = document.getElementById(`was-${name}`) || document.getElementById(`is-${name}`);
    mine.hidden = !name;
    finder.hidden = Boolean(name);
    const texts = { h2: name, p: row?.querySelector("b").textContent || "No seat just now", small: row?.dataset.note };
    for (const [tag, text] of Object.entries(texts)) {
      if (mine.querySelector(tag).textContent !== (text || "")) mine.querySelector(tag).textContent = text || "";
    }
    nobody.hidden = !input.value || Boolean(document.querySelector("#seats li:not([hidden])"));
  }

  function remember(chosen) {
    localStorage.setItem("name", (name = chosen));
    show();
  }

  finder.addEventListener("click", (event) => {
    const row = event.target.closest("li");
    if (row) remember(row.dataset.search);
  });
  mine.querySelector("button").onclick = () => remember("");
  document.addEventListener("live", show);
  document.addEventListener("input", show);
  show();
})();
