import { api, OFFLINE, ROOT } from "../../lib/api.js";
import { h, icon } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** Downloads a finished round's record. @param {string} code @param {number | string} deal @param {"button" | "icon-button"} look */
export function recordLink(code, deal, look) {
  const path = `tables/${encodeURIComponent(code)}/records/${encodeURIComponent(deal)}`;
  const label = t("coach.download");
  const name = look === "button" ? {} : { "aria-label": label, title: label };
  /** A browser cannot download from a server inside the page. @param {Event} event */
  async function onclick(event) {
    if (!OFFLINE) return;
    event.preventDefault();
    const record = new Blob([JSON.stringify(await api(path))], { type: "application/json" });
    saveFile(record, `skipbo-${code.toUpperCase()}-${deal}.json`);
  }
  const link = { class: look, href: `${ROOT}api/${path}`, download: true, onclick, ...name };
  return h("a", link, icon("download"), look === "button" && label);
}

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
