// The frame of the coach's reading pages: the review and the history.
/** @import { Child } from "../../lib/dom.js" */

import { fill, h, iconButton } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { navigate } from "../../lib/router.js";
import { t } from "../../lib/text.js";

needStyles("shared/coach/page.css");

/** @param {HTMLElement} root @param {string} title @param {Child[]} tools @returns the place for its sections */
export function showPage(root, title, ...tools) {
  const sections = h("div", { class: "sections" });
  const home = iconButton("home", t("app.home"), () => navigate(""));
  fill(root, h("main", { class: "page" }, h("header", {}, home, h("h1", {}, title), ...tools), sections));
  return sections;
}

/** @param {string} title @param {Child[]} content */
export const section = (title, ...content) =>
  h("section", { class: "sheet" }, h("h2", {}, title), ...content);
