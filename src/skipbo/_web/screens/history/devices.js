// Whose history this is, and the devices that they are on.
/** @import { ListedDevice } from "../../lib/types.js" */

import { api, attempt, OFFLINE, toast } from "../../lib/api.js";
import { confirmed } from "../../lib/dialog.js";
import { button, h, icon, iconButton } from "../../lib/dom.js";
import { navigate, route } from "../../lib/router.js";
import { language, t } from "../../lib/text.js";
import { ask } from "../../shared/ask.js";
import { section } from "../../shared/coach/page.js";
import { forgetRounds } from "../../shared/coach/round.js";
import { household, sync } from "../../shared/household.js";
import { forWhom, rename, showDeviceLink, switchTo, whoIsPlaying } from "../../shared/people.js";

/** Who is playing can change behind a dialog, so they are named. @param {ListedDevice} device @param {string | null} person */
const remove = ({ id }, person) => sync(() => api(`people/devices/${id}`, { method: "DELETE", person }));

/** @param {ListedDevice[]} alike one, or all the keys that links used to hand on */
function deviceRow(alike) {
  const [[device], { current }] = [alike, household()];
  const { label, here, seen, shared_key } = device;
  const name = shared_key ? t("people.earlier_devices") : label || t("people.a_device");
  const when = new Date(seen * 1000).toLocaleDateString(language, { dateStyle: "medium" });
  const shutOut = attempt(async () => {
    if (!(await confirmed(t("people.remove", { name }), t("people.remove_sure"), t("people.remove_yes"))))
      return;
    for (const each of alike) await remove(each, current);
    await route();
  });
  const note = here ? t("people.this_device") : !shared_key && t("people.last_used", { when });
  return h(
    "li",
    {},
    icon("device"),
    h("span", {}, h("strong", {}, name), h("span", { class: "muted" }, note)),
    !here && iconButton("close", t("people.remove", { name }), shutOut),
  );
}

async function forget() {
  const person = household().current;
  await sync(); // The warning must be true now.
  const { devices, current } = household();
  if (current !== person) return route();
  const [here, isLast] = [devices.find((device) => device.here), devices.length === 1];
  const [warning, yes] = isLast
    ? ["people.forget_last", "people.forget_all"]
    : ["people.forget_sure", "people.forget_yes"];
  if (!(await confirmed(forWhom(t("people.forget")), t(warning), t(yes)))) return;
  if (here) await remove(here, person);
  forgetRounds();
  await navigate("");
  toast(t("people.forgotten"));
}

/** At their tables too. @param {string} name */
async function renameEverywhere(name) {
  await rename(name);
  const { games, kept } = await api("games");
  for (const { code, token } of [...games, ...kept])
    if (token) await api(`tables/${code}/name`, { token, body: { name } }).catch(() => {}); // The person's name stands.
}

/** @param {string} title @param {string} value @param {(name: string) => Promise<unknown>} give */
const nameButton = (title, value, give) =>
  button(title, () =>
    ask(title, {
      label: t("lobby.their_name"),
      action: t("lobby.save"),
      value,
      submit: (name) => give(name).then(route),
    }),
  );

/** @param {import("../../lib/dom.js").Child} more */
export function personSection(more) {
  const [{ devices }, name] = [household(), whoIsPlaying()?.name ?? ""];
  const title = t("people.use_elsewhere");
  const rows = [
    ...devices.map((each) => (each.shared_key ? [] : [each])),
    devices.filter((each) => each.shared_key),
  ];
  return section(
    name ? t("people.this_is", { name }) : t("app.you"),
    devices.length > 1 &&
      h(
        "ul",
        { class: "devices", "aria-label": t("people.devices") },
        ...rows.filter((alike) => alike.length).map(deviceRow),
      ),
    h(
      "div",
      { class: "actions" },
      !OFFLINE &&
        button(
          title,
          attempt(() => showDeviceLink(title)),
          { icon: "device" },
        ),
      nameButton(t(name ? "people.change_name" : "people.give_name"), name, renameEverywhere),
      name && nameButton(t("people.add_person"), "", switchTo),
      button(t("people.forget"), attempt(forget)),
    ),
    more,
  );
}
