import { api, keepFresh } from "../../../api/calls.js";
import { refresh } from "../../../api/household.js";
import { logo, seatAvatar } from "../../../board/cards.js";
import { describeGame } from "../../../panels/games.js";
import { Page } from "../../../state/store.js";
import { askForm, button, lone, muted } from "../../../ui/elements.js";
import { h } from "../../../ui/render.js";
import { t } from "../../../ui/text.js";
import { claimButton, watch } from "./claims.js";
import { seatQuestion } from "./lasting.js";

/** Offer a newcomer a seat, if one is open. @param {string} code @param {AbortSignal} signal @returns whether it does; if not, they watch */
export async function invite(code, signal) {
  const look = () => api("GET tables/{code}", { code });
  const page = new Page(signal, await look());
  if (!page.state.seats.includes(null)) return false;
  keepFresh(page, look, () => true);
  await refresh(); // for the name
  const form = askForm(seatQuestion(code));
  page.show(() => {
    const { seats, host, title, view } = page.state;
    const invited = t("lobby.invited", { name: seats[host ?? -1]?.name ?? code });
    return lone(
      logo(),
      h("h1", {}, title ? h("bdi", {}, title) : invited),
      title && h("p", {}, invited),
      muted(describeGame(page.state)),
      h(
        "ul",
        { class: "faces" },
        seats.map((seat, index) => seat && h("li", {}, seatAvatar(seat, index), h("bdi", {}, seat.name))),
      ),
      !seats.includes(null) &&
        h("p", { class: "notice" }, t(view ? "lobby.error_already_started" : "lobby.error_table_full")),
      form(),
      claimButton(page.state),
      button(t("lobby.just_watch"), watch, { icon: "eye" }),
    );
  });
  return true;
}
