// Steps through one hand. The page came with every step, so this asks the box for nothing.
{
  const byId = (id) => document.getElementById(id);
  const steps = JSON.parse(byId("replay").dataset.steps);
  const slider = byId("step");
  const SUITS = { c: "♣\ufe0e", d: "♦\ufe0e", h: "♥\ufe0e", s: "♠\ufe0e" };
  const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

  function card(name) {
    if (name === "??") return make("i", "down");
    if (name === "joker") return make("i", "joker", "J\n★");
    return make("i", name[1], `${name[0].replace("T", "10")}\n${SUITS[name[1]]}`);
  }

  function board(cards) {
    const row = make("p", "cards");
    row.append(...cards.map(card));
    return row;
  }

  function show(number) {
    slider.value = number;
    const at = slider.valueAsNumber, step = steps[at];
    byId("street").textContent = step.street;
    byId("pot").textContent = step.pot;
    byId("told").textContent = step.text;
    byId("boards").replaceChildren(...step.boards.map(board));
    step.seats.forEach((seat, index) => {
      const row = byId("players").children[index];
      row.className = seat.look;
      row.querySelector(".chips").textContent = seat.stack;
      row.querySelector(".did").textContent = seat.did;
      row.querySelector(".cards").replaceChildren(...seat.cards.map(card));
    });
    document.querySelector(".acting, .won")?.scrollIntoView({ block: "nearest" });
    byId("back").disabled = at === 0;
    byId("next").disabled = at === steps.length - 1;
  }

  slider.max = steps.length - 1;
  slider.oninput = () => show(slider.valueAsNumber);
  byId("back").onclick = () => show(slider.valueAsNumber - 1);
  byId("next").onclick = () => show(slider.valueAsNumber + 1);
  show(0);
}
