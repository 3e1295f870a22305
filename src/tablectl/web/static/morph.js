// Makes an element's children like fresh ones, changing only what differs.
// A node that is replaced loses what was typed or chosen in it, and one that is moved loses focus and a tap.
"use strict";
const morph = (() => {
  // Elements of different kinds never stand in for each other: seat 5's radio must not become seat 6's.
  function kind(element) {
    const marks = ["id", "name", "action"];
    if (element.matches("option, [type=radio], [type=checkbox]")) marks.push("value");
    return JSON.stringify([element.nodeName, ...marks.map((each) => element.getAttribute(each))]);
  }

  const fieldsIn = (element) => [...element.querySelectorAll("[id], form, option, [name]:not([type=hidden])")].map(kind);

  // How two elements of one kind are matched, best first: the same fields, a shared field, or any.
  const MATCH_TESTS = [
    (old, fresh) => String(old) === String(fresh),
    (old, fresh) => old.some((each) => fresh.includes(each)),
    () => true,
  ];

  // From each fresh child that has one, to the old child that it continues.
  function matches(old, fresh) {
    const spare = new Map(), found = new Map();
    for (const element of old.children) {
      const its = kind(element);
      if (!spare.has(its)) spare.set(its, []);
      spare.get(its).push({ element, holds: fieldsIn(element) });
    }
    const wanted = [...fresh.children].map((element) => ({ element, holds: fieldsIn(element), among: spare.get(kind(element)) || [] }));
    for (const alike of MATCH_TESTS) {
      for (const { element, holds, among } of wanted) {
        const at = found.has(element) ? -1 : among.findIndex((each) => alike(each.holds, holds));
        if (at >= 0) found.set(element, among.splice(at, 1)[0].element);
      }
    }
    return found;
  }

  const inUse = (element) => element.contains(document.activeElement) || element.matches(":active");

  function morph(old, fresh) {
    const matchOf = matches(old, fresh), kept = new Set(matchOf.values());
    for (const child of [...old.children]) if (!kept.has(child)) child.remove();
    // All before `at` is finished.
    let at = old.firstChild;
    const advance = () => (at = at.nextSibling);
    const drop = () => {
      const node = at;
      advance();
      node.remove();
    };
    for (const node of [...fresh.childNodes]) {
      const match = matchOf.get(node);
      if (match) {
        while (at && at.nodeType !== Node.ELEMENT_NODE) drop();
        // Moving it would lose focus, so the nodes before it are removed instead, and inserted again later.
        if (inUse(match)) while (at && at !== match) drop();
        if (at === match) advance();
        else old.insertBefore(match, at);
        if (!match.isEqualNode(node)) update(match, node);
      } else if (node.nodeType !== Node.ELEMENT_NODE && node.nodeType === at?.nodeType) {
        if (at.nodeValue !== node.nodeValue) at.nodeValue = node.nodeValue;
        advance();
      } else old.insertBefore(node, at);
    }
    while (at) drop();
  }

  function update(old, fresh) {
    const own = (attribute) => attribute === "aria-busy" || (attribute === "open" && old.matches("details"));
    for (const each of old.getAttributeNames()) if (!own(each) && !fresh.hasAttribute(each)) old.removeAttribute(each);
    for (const { name, value } of fresh.attributes) if (!own(name)) old.setAttribute(name, value);
    if (old.matches("select, textarea") && old === document.activeElement) return;
    const chosen = old.selectedOptions?.[0];
    const picked = old.options?.length && old.selectedIndex !== 0 && !chosen?.defaultSelected;
    morph(old, fresh);
    // An option that arrives may take the selection. A choice that has gone leaves nothing selected.
    if (picked) old.selectedIndex = [...old.options].findIndex((each) => each.value === chosen?.value);
  }

  return morph;
})();
