// Links and QR codes that bring someone to a table, or to one seat at it.

import { api, ROOT, serverInfo, toast } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { needStyles } from "../lib/load.js";
import { needText, t } from "../lib/text.js";
import { isTemporary, REACH, reachOf } from "./reach.js";

needStyles("shared/sharing.css");
needText("lobby", "reach");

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

/** This page's own address, unless the server has one that reaches further. */
async function bestRoot() {
  const { address } = await serverInfo();
  return address && reachOf(address) > reachOf(ROOT) ? address : ROOT;
}

/** Why a link opens only on this computer, and what to do. */
async function warning() {
  const [why, command] = (await serverInfo()).loopback_only
    ? ["lobby.loopback_only", "skipbo --lan"]
    : ["reach.no_address", "--public-url https://…"];
  return h("p", { class: "notice" }, t(why), h("code", {}, command));
}

/** What the sender of an invitation should know about who can open it. @param {string} root */
function limitsOf(root) {
  if (isTemporary(root)) return h("p", { class: "muted far" }, t("reach.temporary"));
  return (
    reachOf(root) < REACH.anywhere &&
    h(
      "details",
      { class: "far" },
      h("summary", {}, t(reachOf(root) === REACH.home ? "reach.home_only" : "reach.far_away")),
      h("p", {}, t("reach.share"), h("code", {}, "skipbo --share")),
      h("p", {}, t("reach.lasting"), h("code", {}, "docs/host/hosting.md")),
    )
  );
}

/** @param {string} path @param {import("../lib/dom.js").Child} caption */
export async function linkPanel(path, caption) {
  const root = await bestRoot();
  const link = root + path;
  const picture = URL.createObjectURL(await api("qr", { body: { text: link } }));
  /** @type {HTMLInputElement} */
  const field = h("input", {
    type: "text",
    readonly: true,
    value: link,
    "aria-label": t("lobby.link"),
    onfocus: () => field.select(),
  });
  const alone = reachOf(root) === REACH.computer;
  return h(
    "div",
    { class: "stack share" },
    alone && (await warning()),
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
    limitsOf(root),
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
