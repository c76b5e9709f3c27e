// The page /p/link: a person arrives from another device.
import { ApiError, allow, api, ROOT } from "../../api/calls.js";
import { sync } from "../../api/household.js";
import { logo } from "../../board/cards.js";
import { areAlike } from "../../panels/people.js";
import { query } from "../../panels/records.js";
import { linkSecret } from "../../panels/share.js";
import { Page } from "../../state/store.js";
import { navigate, route } from "../../ui/app.js";
import { button, lone, pick, toggle } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { t } from "../../ui/text.js";

/** The links of earlier releases, /p/history#key, hold the other device's key and never lapse. @param {string} secret */
async function withoutKey(secret) {
  if (!/^[0-9a-f]{32}$/.test(secret)) return secret;
  if (!(await api("GET people", { key: secret })).current) throw new ApiError({ code: "link_lapsed" });
  return (await api("POST people/links", { key: secret })).secret;
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  // Out of the address at once, so that sharing the address never shares the person.
  const typed = linkSecret() || history.state?.secret || "";
  history.replaceState({ secret: typed }, "", `${ROOT}p/link${location.search}`);
  await sync();
  const page = new Page(signal, { move: query().has("move") });
  const secret = (await withoutKey(typed).catch(allow("link_lapsed"))) ?? "";
  const found =
    secret && (await api("POST people/links/look", { body: { secret } }).catch(allow("link_lapsed")));
  if (!found) {
    const home = button(t("app.home"), () => navigate(""), { kind: "primary" });
    return page.show(() =>
      lone(h("h1", {}, t("devices.link_dead")), h("p", {}, t("devices.error_link_lapsed")), home),
    );
  }
  const { person, same_as, from_here } = found;
  const name = person.name ?? "";
  /** @param {string} key @param {Record<string, string>} [more] */
  const words = (key, more) => t(`devices.${key}${name ? "" : "_unnamed"}`, { name, ...more });

  async function follow() {
    const isUnsure = same_as && !areAlike(same_as.name, person.name);
    const question = same_as?.name ? words("same_as", { other: same_as.name }) : words("same_as_earlier");
    const answers = [t("people.someone_else"), t("devices.same_person")];
    const answer = isUnsure ? await pick(t("devices.same_question"), question, answers) : 1;
    if (answer < 0) return;
    const body = { secret, merge: answer === 1, move: page.state.move };
    await sync(() => api("POST people/links/follow", { body, person: null }));
    const code = query().get("table");
    history.replaceState(null, "", ROOT + (code ? `t/${encodeURIComponent(code)}` : "p/history"));
    await route();
  }

  page.show(() =>
    lone(
      logo(),
      h("h1", {}, from_here ? t("devices.link_from_here") : words("arrive")),
      !from_here && [
        h("p", {}, t("devices.arrive_about")),
        toggle("move", words("leave_other"), page.state.move, (move) => page.set({ move })),
        button(t("devices.arrive_yes"), follow, { kind: "primary" }),
      ],
      button(t(from_here ? "app.home" : "app.cancel"), () => navigate("")),
    ),
  );
}
