// The frame of the pages that are read: the review and the history.
import { homeButton } from "../ui/app.js";
import { h } from "../ui/render.js";

/** @param {string} title @param {Child} tools @param {Child[]} sections */
export const readingPage = (title, tools, ...sections) =>
  h(
    "main",
    { class: "page" },
    h("header", {}, homeButton(), h("h1", {}, title), tools),
    h("div", { class: "sections" }, sections),
  );

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) => h("section", { class: "sheet" }, h("h2", {}, title), content);
