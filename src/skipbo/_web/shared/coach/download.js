import { OFFLINE, ROOT, transport } from "../../lib/api.js";
import { h, icon } from "../../lib/dom.js";
import { t } from "../../lib/text.js";

/** Downloads a finished round's record. @param {string} code @param {number | string} deal @param {"button" | "icon-button"} look */
export function recordLink(code, deal, look) {
  const href = `${ROOT}api/tables/${encodeURIComponent(code)}/records/${encodeURIComponent(deal)}`;
  const label = t("coach.download");
  const name = look === "button" ? {} : { "aria-label": label, title: label };
  /** A browser cannot download from a server inside the page. @param {Event} event */
  async function onclick(event) {
    if (!OFFLINE) return;
    event.preventDefault();
    const record = await transport.fetch(href);
    saveFile(await record.blob(), record.headers.get("Content-Disposition")?.split('"')[1] ?? "");
  }
  const link = { class: look, href, download: true, onclick, ...name };
  return h("a", link, icon("download"), look === "button" && label);
}

/** @param {Blob} file @param {string} name */
export function saveFile(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
