// Evaluated in the page: everything on the table that is cut off, overlaps, or is too small to tap or read.
() => {
  const faults = [];
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.closest("[aria-label]")?.ariaLabel ?? element.className;
  const inside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");

  const areas = all("skipbo-board > *, .bar, .dock");
  areas.forEach((area, index) => {
    if (!inside(box(area), new DOMRect(0, 0, innerWidth, innerHeight))) faults.push(`${name(area)} is off the screen`);
    for (const other of areas.slice(0, index)) {
      if (meet(box(area), box(other))) faults.push(`${name(area)} overlaps ${name(other)}`);
    }
    for (const part of all("button, .pile .card, .note", area)) {
      if (!inside(box(part), box(area))) faults.push(`${name(part)} sticks out`);
    }
  });

  for (const part of all(".pile .card, .pile .note")) {
    if (!inside(box(part), box(part.closest(".pile")))) faults.push(`${name(part)} runs into its neighbour`);
    if (getComputedStyle(part).rotate !== "none") faults.push(`${name(part)} is not upright`);
  }
  for (const card of all(".pile .card:last-child")) {
    if (parseFloat(getComputedStyle(card, "::after").fontSize) < 11) faults.push(`${name(card)} is unreadable`);
  }
  for (const target of all("[data-from], [data-to], .bar button, .prompt button")) {
    if (Math.min(box(target).width, box(target).height) < 43.9) faults.push(`${name(target)} is under 44 px`);
  }
  for (const text of all(".expected, .note, .prompt .button")) {
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2) {
      faults.push(`text is cut off in ${name(text)}`);
    }
  }
  return faults;
}
