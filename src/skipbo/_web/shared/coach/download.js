import { ROOT } from "../../lib/api.js";
import { h, icon } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** Downloads a finished round's record. @param {string} code @param {number | string} deal @param {"button" | "icon-button"} look */
export function recordLink(code, deal, look) {
  const href = `${ROOT}api/tables/${encodeURIComponent(code)}/records/${encodeURIComponent(deal)}`;
  const label = t("coach.download");
  const name = look === "button" ? {} : { "aria-label": label, title: label };
  return h("a", { class: look, href, download: true, ...name }, icon("download"), look === "button" && label);
}
