// Evaluated in the page: everything on the table that is cut off, overlaps, or is too small to tap or read.
(mayScroll) => {
  const faults = [];
  const all = (selector, within = document) =>
    [...within.querySelectorAll(selector)].filter((element) => element.checkVisibility({ visibilityProperty: true }));
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.closest("[aria-label]")?.ariaLabel ?? element.className;
  const inside = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");

  // A board that scrolls must show the prompt, and reach all the rest.
  const board = document.querySelector("skipbo-board");
  const { x, y, width } = box(board);
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const scrolled = mayScroll && board.scrollTop && getComputedStyle(board).overflowY === "scroll";
  const reach = scrolled ? new DOMRect(x, y - board.scrollTop, width, board.scrollHeight) : box(board);
  for (const area of all("skipbo-board > *")) {
    if (!inside(box(area), area.matches(".prompt") ? box(board) : reach)) faults.push(`${name(area)} is off the board`);
  }

  const areas = all("skipbo-board, skipbo-board > *, .bar, .dock");
  areas.forEach((area, index) => {
    if (area.parentNode !== board && !inside(box(area), screen)) faults.push(`${name(area)} is off the screen`);
    for (const other of areas.slice(0, index).filter((other) => (other.parentNode === board) === (area.parentNode === board))) {
      if (meet(box(area), box(other))) faults.push(`${name(area)} overlaps ${name(other)}`);
    }
    if (area === board) return;
    for (const part of all("button, .pile .card, .note, .names > *", area)) {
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
  for (const text of all(".expected, .note, .prompt .button, .cards:empty, .bar:has(.news:empty) h1")) {
    if (text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + 2) {
      faults.push(`text is cut off in ${name(text)}`);
    }
  }
  // Where the letters really are, whatever the style sheet says about overflow.
  for (const seat of all(".seat")) {
    const texts = all(".names > *", seat);
    if (!texts.length && !seat.matches(".mine") && all(".pile", seat).length) faults.push(`${name(seat)} has no name`);
    for (const text of texts) {
      const range = new Range();
      range.selectNodeContents(text);
      const letters = range.getBoundingClientRect();
      const line = new DOMRect(letters.x, letters.y + 3, letters.width, letters.height - 6);
      const covered = all(".pile .cards, .note, .fan.open, .avatar", seat).some((part) => meet(line, box(part)));
      if (covered || !inside(line, box(text)) || !inside(line, box(seat))) faults.push(`${text.textContent} is cut off`);
      if (parseFloat(getComputedStyle(text).fontSize) < 10) faults.push(`${text.textContent} is unreadable`);
    }
  }
  return faults;
}
