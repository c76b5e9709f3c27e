// The page /p/link: a person arrives from another device.

import { logo } from "../../board/cards.js";
import { ApiError, api, attempt, errorText, ROOT } from "../../lib/api.js";
import { pick } from "../../lib/dialog.js";
import { button, fill, h } from "../../lib/dom.js";
import { toggle } from "../../lib/form.js";
import { navigate, route } from "../../lib/router.js";
import { t } from "../../lib/text.js";
import { sync } from "../../shared/household.js";
import { areAlike } from "../../shared/people.js";

/** The links of earlier releases, /p/history#key, hold the other device's key and never lapse. @param {string} secret */
async function withoutKey(secret) {
  if (!/^[0-9a-f]{32}$/.test(secret)) return secret;
  if (!(await api("people", { key: secret })).current) throw new ApiError({ code: "link_lapsed" });
  return (await api("people/links", { method: "POST", key: secret })).secret;
}

/** @type {import("../../lib/router.js").Screen["show"]} */
export async function show(root, _match, signal) {
  // Out of the address at once, so that sharing the address never shares the person.
  const typed = location.hash.slice(1) || history.state?.secret || "";
  history.replaceState({ secret: typed }, "", `${ROOT}p/link${location.search}`);
  await sync();
  let secret = "";
  /** @type {import("../../lib/types.js").LinkOffer} */
  let found;
  try {
    secret = await withoutKey(typed);
    found = await api("people/links/look", { body: { secret } });
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "link_lapsed")) throw error;
    const words = [h("h1", {}, t("people.link_dead")), h("p", {}, errorText(error))];
    const home = button(t("app.home"), () => navigate(""), { kind: "primary" });
    return signal.aborted || fill(root, h("main", { class: "sheet lone" }, ...words, home));
  }
  if (signal.aborted) return;
  const { person, same_as, from_here } = found;
  const name = person.name ?? "";
  /** @param {string} key @param {Record<string, string>} [more] */
  const words = (key, more) => t(`people.${key}${name ? "" : "_unnamed"}`, { name, ...more });
  const query = new URLSearchParams(location.search);
  let move = query.has("move");

  async function follow() {
    const isUnsure = same_as && !areAlike(same_as.name, person.name);
    const question = same_as?.name ? words("same_as", { other: same_as.name }) : words("same_as_earlier");
    const answers = [t("people.someone_else"), t("people.same_person")];
    const answer = isUnsure ? await pick(t("people.same_question"), question, answers) : 1;
    if (answer < 0) return;
    await sync(() =>
      api("people/links/follow", { body: { secret, merge: answer === 1, move }, person: null }),
    );
    const code = query.get("table");
    history.replaceState(null, "", ROOT + (code ? `t/${encodeURIComponent(code)}` : "p/history"));
    await route();
  }

  const offer = from_here
    ? [h("h1", {}, t("people.link_from_here"))]
    : [
        h("h1", {}, words("arrive")),
        h("p", {}, t("people.arrive_about")),
        toggle("move", words("leave_other"), move, (on) => {
          move = on;
        }),
        button(t("people.arrive_yes"), attempt(follow), { kind: "primary" }),
      ];
  const away = button(t(from_here ? "app.home" : "app.cancel"), () => navigate(""));
  fill(root, h("main", { class: "sheet lone" }, logo(), ...offer, away));
}
