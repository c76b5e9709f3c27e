import { avatar, logo } from "../../board/cards.js";
import { api } from "../../lib/api.js";
import { button, fill, h } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { route } from "../../lib/router.js";
import { changeSettings, settings } from "../../lib/settings.js";
import { keepSeat, playerKey } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { askForm } from "../../shared/ask.js";
import { ownSeats } from "../../shared/own-seats.js";

needStyles("screens/lobby/lobby.css");

/**
 * Offer a newcomer a seat, if one is open.
 * @param {HTMLElement} root @param {string} code @param {AbortSignal} signal
 * @returns whether it did; if not, they watch
 */
export async function invite(root, code, signal) {
  /** @type {import("../../lib/types.js").State} */
  const { seats, host, title } = await api(`tables/${code}`);
  // It may have been taken on a linked device, or before this one lost its storage.
  const own = (await ownSeats()).find((seat) => seat.code === code);
  if (signal.aborted) return true;
  if (own) {
    keepSeat(own);
    await route();
    return true;
  }
  if (!seats.includes(null)) return false;

  /** @param {string} name */
  async function submit(name) {
    keepSeat(await api(`tables/${code}/join`, { body: { name, player: playerKey() } }));
    changeSettings({ name });
    await route();
  }
  const invited = t("lobby.invited", { name: seats[host ?? -1]?.name ?? code });
  const watch = () => {
    history.replaceState({ watching: true }, "");
    route();
  };
  fill(
    root,
    h(
      "main",
      { class: "sheet lone" },
      logo(),
      h("h1", {}, title ? h("bdi", {}, title) : invited),
      title && h("p", {}, invited),
      h(
        "ul",
        { class: "faces" },
        ...seats.map((seat, index) => seat && h("li", {}, avatar(seat.name, index), h("bdi", {}, seat.name))),
      ),
      askForm({
        label: t("lobby.your_name"),
        action: t("lobby.take_seat"),
        value: settings.name,
        submit,
      }),
      button(t("lobby.just_watch"), watch, { icon: "eye" }),
    ),
  );
  return true;
}
