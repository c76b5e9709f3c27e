import { avatar, logo } from "../../board/cards.js";
import { api } from "../../lib/api.js";
import { button, fill, h } from "../../lib/dom.js";
import { needStyles } from "../../lib/load.js";
import { route } from "../../lib/router.js";
import { settings } from "../../lib/settings.js";
import { t } from "../../lib/text.js";
import { askForm } from "../../shared/ask.js";
import { claimButton } from "../../shared/claims.js";
import { refresh } from "../../shared/household.js";
import { takeSeat } from "../../shared/lasting.js";
import { knownNames } from "../../shared/people.js";

needStyles("screens/lobby/lobby.css");

/**
 * Offer a newcomer a seat, if one is open.
 * @param {HTMLElement} root @param {string} code @param {AbortSignal} signal
 * @returns whether it did; if not, they watch
 */
export async function invite(root, code, signal) {
  /** @type {import("../../lib/types.js").State} */
  const state = await api(`tables/${code}`);
  const { seats, host, title } = state;
  if (!seats.includes(null)) return signal.aborted;
  await refresh(); // for the name
  if (signal.aborted) return true;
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
        known: knownNames(),
        submit: (name) => takeSeat(code, name),
      }),
      claimButton(state),
      button(t("lobby.just_watch"), watch, { icon: "eye" }),
    ),
  );
  return true;
}
