// The lobby's list of seats.
import { ApiError, api, OFFLINE, playerKey } from "../../../api/calls.js";
import { refresh } from "../../../api/household.js";
import { seatAvatar } from "../../../board/cards.js";
import { levels, stockSizes } from "../../../panels/games.js";
import { knownNames } from "../../../panels/people.js";
import { usualStock } from "../../../state/rules.js";
import { keepSeat } from "../../../state/storage.js";
import { held, isHost } from "../../../state/table.js";
import { ask, button, choice, iconButton } from "../../../ui/elements.js";
import { h } from "../../../ui/render.js";
import { dotted, t } from "../../../ui/text.js";
import { changeName } from "./players.js";

/** Seat one more person who shares this device. @param {Session} session */
function addGuest(session) {
  const { code, shown } = session.state;
  /** @param {string} name */
  async function submit(name) {
    const seat = await api("POST tables/{code}/join", {
      code,
      body: { name, player: playerKey(), guest: true },
    });
    // To the server, the same name from the same device is the same person asking again.
    if (seat.id in session.state.tokens) throw new ApiError({ code: "name_taken" });
    keepSeat(seat);
    session.set({ tokens: { ...session.state.tokens, [seat.id]: seat.token } });
    session.feed.connect();
    await refresh();
  }
  const question = {
    label: t("app.their_name"),
    action: t("lobby.take_seat"),
    known: knownNames(shown.seats),
    submit,
  };
  ask(t("lobby.guest_title"), question);
}

/** @param {Session} session @param {(change: (draft: Draft) => unknown) => Promise<unknown>} edit */
export function seatList(session, edit) {
  /** @type {State} */
  const { seats, rules, host, owner, solo } = session.state.shown;
  const [hosting, own] = [isHost(session.state), held(session.state)];
  /** @param {number} index */
  const team = (index) => rules.teams && t("table.team", { number: (index % (seats.length / 2)) + 1 });

  /** @param {Seat} seat @param {number} index */
  function takenSeat(seat, index) {
    const { id, name, bot, present } = seat;
    /** Change this seat, wherever it is by now. @param {(seats: Draft["seats"], at: number) => unknown} change */
    const here = (change) =>
      edit(({ seats }) => {
        const at = seats.findIndex((each) => each?.id === id);
        if (at >= 0) change(seats, at);
      });
    /** @param {Draft["seats"][0]} by */
    const replace = (by) => here((seats, at) => seats.splice(at, 1, by));
    const moveUp = () =>
      here((seats, at) => {
        const above = (at + seats.length - 1) % seats.length;
        [seats[above], seats[at]] = [seats[at], seats[above]];
      });
    const rename = () =>
      own.includes(index)
        ? changeName(session, seat)
        : ask(t("lobby.rename", { name }), {
            label: t("app.their_name"),
            action: t("app.save"),
            value: name,
            submit: (name) => replace({ id, name }),
          });
    const usual = usualStock(rules);
    const size = [rules.stock].flat()[index] ?? usual;
    /** @param {number} cards */
    const handicap = (cards) =>
      edit(({ handicaps }) => Object.assign(handicaps, { [id]: cards < usual ? cards : undefined }));
    const notes = dotted(
      team(index),
      !OFFLINE && !solo && index === host && t("lobby.host"),
      !OFFLINE && own.includes(index) && t("lobby.this_device"),
      bot ? !hosting && t(`app.level_${bot}`) : !present && t("table.away"),
      !hosting && size < usual && t("home.cards", { count: size }),
    );
    return h(
      "li",
      { key: id },
      seatAvatar(seat, index),
      h("div", { class: "occupant" }, h("bdi", {}, name), h("small", { class: "muted" }, notes)),
      hosting &&
        h(
          "div",
          { class: "seat-options" },
          bot &&
            choice(`level-${id}`, t("lobby.level_of", { name }), bot, levels(), (bot) =>
              replace({ id, bot }),
            ),
          choice(`stock-${id}`, t("lobby.stock_of", { name }), size, stockSizes(usual), handicap),
        ),
      hosting && bot && h("small", { class: "about muted" }, t(`app.about_${bot}`)),
      (hosting || own.includes(index)) && iconButton("pen", t("lobby.rename", { name }), rename),
      hosting && iconButton("up", t("lobby.move_up", { name }), moveUp),
      hosting &&
        (index === host || index === owner
          ? h("span", { class: "spacer" })
          : iconButton("close", t("home.remove", { name }), () => replace(null))),
    );
  }

  /** @param {number} index */
  function openSeat(index) {
    /** Replace or remove it, if it is still open. @param {Draft["seats"]} by */
    const replace = (...by) => edit(({ seats }) => seats[index] === null && seats.splice(index, 1, ...by));
    return h(
      "li",
      { key: `${index} of ${seats.length}` }, // or a double tap would remove the next one too
      h("span", { class: "avatar vacant" }),
      h("div", { class: "occupant muted" }, t("lobby.open_seat"), h("small", {}, team(index))),
      index === seats.indexOf(null) &&
        own.length > 0 &&
        h(
          "div",
          { class: "seat-options actions" },
          button(t("lobby.add_guest"), () => addGuest(session), { icon: "device" }),
          hosting && button(t("home.add_opponent"), () => replace({ bot: "casual" }), { icon: "plus" }),
        ),
      hosting &&
        seats.length > 2 &&
        iconButton("close", t("lobby.remove_seat", { number: index + 1 }), () => replace()),
    );
  }

  return [
    h(
      "ol",
      { class: "seating" },
      seats.map((seat, index) => (seat ? takenSeat(seat, index) : openSeat(index))),
    ),
    hosting &&
      seats.length < 6 &&
      button(t("lobby.add_seat"), () => edit(({ seats }) => seats.push(null)), { icon: "plus" }),
  ];
}
