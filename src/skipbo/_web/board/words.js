// Fonts and names differ too much for the layout to foresee, so text is measured once it is drawn.

/** @param {Element} element */
const bottom = (element) => element.getBoundingClientRect().bottom;

/** Shrink text until it is whole. @param {HTMLElement} element @param {number} least in pixels @returns whether it is */
function shrink(element, least) {
  for (let size = parseFloat(getComputedStyle(element).fontSize); ; size -= 0.5) {
    const below = bottom(element.lastElementChild ?? element) - bottom(element);
    if (element.scrollWidth <= element.clientWidth && below < 0.5) return true;
    if (size <= least) return false;
    element.style.fontSize = `${size - 0.5}px`;
  }
}

/** Fit the board's labels and names. @param {HTMLElement} board @param {boolean} afresh @returns whether the others' names are whole */
export function fitWords(board, afresh) {
  /** @type {HTMLElement[]} */
  const texts = Array.from(board.querySelectorAll(".names, .note, .discards .cards:empty"));
  for (const text of texts) {
    text.classList.remove("cut");
    if (afresh) text.style.fontSize = "";
  }
  const cut = texts.filter((text) => !shrink(text, text.matches(".names") ? 11 : 7));
  for (const text of cut) text.classList.add("cut");
  return !board.querySelector(".seat:not(.mine) .names.cut");
}
