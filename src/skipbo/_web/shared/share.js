// Links and QR codes that bring someone to a table, or to one seat at it.

import { api, ROOT, serverInfo, toast } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { needText, t } from "../lib/text.js";

needStyles("shared/sharing.css");
needText("lobby");

const onLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** @param {HTMLInputElement} field */
async function copy(field) {
  field.select();
  // Plain HTTP has no clipboard API, and the old command still works there.
  const copied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? false);
  toast(t(copied || document.execCommand("copy") ? "lobby.copied" : "lobby.copy_by_hand"));
}

/** @param {string} path @param {import("../lib/dom.js").Child} caption */
export async function linkPanel(path, caption) {
  const { address, loopback_only } = await serverInfo();
  const link = (onLoopback && !loopback_only && address ? address : ROOT) + path;
  const picture = URL.createObjectURL(await api("qr", { body: { text: link } }));
  /** @type {HTMLInputElement} */
  const field = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": t("lobby.link"),
    onfocus: () => field.select(),
  });
  const alone = onLoopback && loopback_only;
  return h(
    "div",
    { class: "stack share" },
    alone && h("p", { class: "notice" }, t("lobby.loopback_only"), h("code", {}, "skipbo --lan")),
    h(
      "div",
      { class: "codes" },
      !alone && h("img", { src: picture, alt: t("lobby.qr"), onload: () => URL.revokeObjectURL(picture) }),
      caption,
    ),
    h(
      "div",
      { class: "link" },
      field,
      button(t("lobby.copy"), () => copy(field)),
    ),
  );
}

/** @param {string} code */
export const invitation = (code) =>
  linkPanel(
    `t/${code}`,
    h("p", {}, h("span", { class: "muted" }, t("lobby.code")), h("strong", { class: "code" }, code)),
  );

/** @param {string} code @param {string} token @param {string} title */
export async function showSeatLink(code, token, title) {
  openDialog(title, "", await linkPanel(`t/${code}#${token}`, h("p", {}, t("lobby.seat_link"))));
}
