// Finds people in the register as a name is typed. The box does the matching, so accents fold one way everywhere.
"use strict";
(() => {
  let latest = 0;

  async function rows(query, typed) {
    const mine = ++latest;
    const reply = await fetch(`/desk/people/find?${query}&find=${encodeURIComponent(typed)}`).catch(() => null);
    const html = reply?.ok && !reply.redirected ? await reply.text() : "";
    return mine === latest ? html.trim() : null;
  }

  // The door's list is in a live region, which would empty it at each piece of news.
  let door = "";
  function showDoor(html) {
    door = html;
    const list = document.getElementById("regulars");
    if (list) morph(list, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  }
  const closeDoor = () => (latest++, showDoor(""));

  document.addEventListener("input", async ({ target }) => {
    if (target.matches("[data-people]")) {
      const html = await rows(target.dataset.people, target.value);
      if (html !== null) document.getElementById(target.dataset.into).innerHTML = html;
    } else if (target.name === "name" && target.form?.querySelector("#regulars")) {
      const phone = target.form.elements.phone;
      // A number that came with a regular must not go to whoever is typed next.
      if (phone && phone.value === filled) phone.value = "";
      if (target.value.trim().length < 2) return closeDoor();
      const html = await rows("for=door", target.value);
      if (html !== null) showDoor(html);
    }
  });

  let filled = "";
  document.addEventListener("click", ({ target }) => {
    const chosen = target.closest("#regulars button");
    if (!chosen) return;
    const { name, phone } = chosen.form.elements;
    name.value = chosen.dataset.name;
    if (phone && !phone.value) phone.value = filled = chosen.dataset.phone;
    closeDoor();
  });
  document.addEventListener("live", () => door && showDoor(door));
  document.addEventListener("done", closeDoor);
})();
