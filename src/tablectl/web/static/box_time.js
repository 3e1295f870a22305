// Offers this phone's own time zone and time, and the country that goes with a zone.
"use strict";
(() => {
  const form = document.getElementById("place");
  if (!form) return;
  const { zone, country, phone_epoch } = form.elements;
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const offered = [...zone.options].find((each) => each.value === own || each.dataset.old?.split(" ").includes(own));
  zone.onchange = () => (country.value = zone.selectedOptions[0].dataset.country || "");
  if (offered && !zone.value) {
    zone.value = offered.value;
    zone.onchange();
  }
  document.getElementById("phone-now").textContent = new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  // Before app.js reads the form.
  form.addEventListener("submit", () => (phone_epoch.value = Date.now()));
})();
