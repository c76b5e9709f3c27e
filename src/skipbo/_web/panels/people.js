// Saying who is playing: by a tap, by a name, and with a link to another device.
import { api, markStale, pause } from "../api/calls.js";
import { refresh, sync } from "../api/household.js";
import { avatar, FACES } from "../board/cards.js";
import { household, settings } from "../state/storage.js";
import { redraw } from "../state/store.js";
import { openDialog, pick } from "../ui/elements.js";
import { h } from "../ui/render.js";
import { dotted, t } from "../ui/text.js";
import { inLink, linkPanel } from "./share.js";

/** @param {{name: string | null} | undefined} person */
export const nameOf = (person) => person?.name ?? t("people.unnamed");

export const whoIsPlaying = () => household().people.find(({ id }) => id === household().current);

/** @param {string | null} one @param {string | null} other */
export const areAlike = (one, other) =>
  one?.normalize("NFKC").toLowerCase() === other?.normalize("NFKC").toLowerCase();

/** @param {string} name someone on this device, or someone new */
export const switchTo = (name) => sync(() => api("POST people/current", { body: { name } }));

/** @param {string} person */
export const become = (person) => sync(() => api("POST people/current", { body: {}, person }));

/** @param {string} name @param {string | null} [person] */
export const rename = (name, person) => sync(() => api("POST history/profile", { body: { name }, person }));

/** To offer where a name is asked for. @param {({name: string} | null)[]} seats of those to leave out */
export const knownNames = (seats = []) =>
  household().people.flatMap(({ name }) =>
    name && !seats.some((seat) => seat && areAlike(seat.name, name)) ? name : [],
  );

/** Asks who is playing, and makes them so. @param {string} action @param {(name: string) => Promise<unknown>} goOn */
export const nameQuestion = (action, goOn) => ({
  label: t("app.your_name"),
  action,
  value: settings.name,
  known: knownNames(),
  /** @param {string} name */
  async submit(name) {
    await sync();
    const old = whoIsPlaying()?.name;
    const isNew = old && !household().people.some((person) => areAlike(person.name, name));
    const names = { name, old: old ?? "" };
    const answers = [t("people.someone_else"), t("people.new_name", names)];
    const answer = isNew
      ? await pick(t("people.who_is", names), t("people.who_is_about", names), answers)
      : 0;
    if (answer < 0) return false;
    if (old !== name) await (answer || areAlike(old ?? null, name) ? rename(name) : switchTo(name));
    await goOn(name);
  },
});

/** A button for each person, if there are several. */
export function peopleSwitch() {
  const { people, current } = household();
  people.sort((one, other) => nameOf(one).localeCompare(nameOf(other)));
  const buttons = people.map((person, index) => {
    const [{ id }, name] = [person, nameOf(person)];
    const look = {
      key: id,
      type: "button",
      class: "button",
      "aria-label": name,
      "aria-pressed": `${id === current}`,
    };
    return h(
      "button",
      { ...look, onclick: () => become(id) },
      avatar(name, index % 6, person.face),
      h("bdi", {}, name),
    );
  });
  const label = t("people.who_plays");
  const group = { class: "people", role: "group", "aria-label": label };
  return people.length > 1 && h("div", group, h("span", { class: "muted" }, label), buttons);
}

/** For whoever is playing. */
export function faceChoice() {
  const { name, face: own } = whoIsPlaying() ?? {};
  const buttons = ["initial", ...FACES].map((face, number) => {
    const look = {
      type: "button",
      class: "icon-button",
      "aria-label": t(number ? "settings.face_number" : "settings.face_initial", { number }),
      "aria-pressed": `${face === (own ?? "initial")}`,
      onclick: () => sync(() => api("POST history/profile", { body: { face } })),
    };
    return h("button", look, avatar(name ?? t("app.you"), 0, face));
  });
  const label = dotted(t("settings.face"), name);
  return h(
    "div",
    { class: "people own-face", role: "group", "aria-label": label },
    h("span", {}, label),
    buttons,
  );
}

/** The dialog says when the link has been used. @param {string} title @param {string | null} [person] @param {string} [code] of a table to go on at */
export async function showDeviceLink(title, person, code) {
  await sync();
  const { secret } = await api("POST people/links", { person });
  // A shared device would go on offering the hand.
  const query = code ? `?table=${code}${household().people.length > 1 ? "&move" : ""}` : "";
  const panel = await linkPanel(`p/link${query}${inLink(secret)}`, t("people.link_about"));
  let [isOpen, isSpent] = [true, false];
  openDialog(title, "", () => (isSpent ? h("p", { role: "status" }, t("people.link_spent")) : panel)).then(
    () => {
      isOpen = false;
    },
  );
  const watch = async () => {
    await pause(3000);
    if (!isOpen) return;
    const error = await api("POST people/links/look", { body: { secret } }).then(
      () => null,
      (error) => error,
    );
    if (error?.code !== "link_lapsed") return watch();
    isSpent = true;
    await refresh();
    markStale();
    redraw();
  };
  watch();
}
