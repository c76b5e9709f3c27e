// The lobby's list of seats.
/** @import { Info, Seat, State } from "../../lib/types.js" */
/** @import { Draft } from "./draft.js" */
import { avatar } from "../../board/cards.js";
import { ApiError, api, attempt, OFFLINE } from "../../lib/api.js";
import { button, h, iconButton } from "../../lib/dom.js";
import { choice } from "../../lib/form.js";
import { playerKey } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { ask } from "../../shared/ask.js";
import { sync } from "../../shared/household.js";
import { knownNames } from "../../shared/people.js";
import { levels, stockSizes, usualStock } from "../../shared/rules-form.js";
import { changeName } from "../../shared/who.js";

/** Seat one more person who shares this device. @param {import("../../shared/connection.js").Connection} connection */
function addGuest(connection) {
  const { code, tokens } = connection;
  /** @param {string} name */
  async function submit(name) {
    const seat = await api(`tables/${code}/join`, { body: { name, player: playerKey(), guest: true } });
    // To the server, the same name from the same device is the same person asking again.
    if (seat.id in tokens) throw new ApiError({ code: "name_taken" });
    connection.add(seat);
    await sync().catch(() => {}); // The start screen asks again.
  }
  ask(t("lobby.guest_title"), {
    label: t("lobby.their_name"),
    action: t("lobby.take_seat"),
    known: knownNames(connection.state?.seats),
    submit,
  });
}

/**
 * @param {import("../../shared/connection.js").Connection} connection @param {State} state @param {Info} info
 * @param {(change: (draft: Draft) => unknown) => Promise<unknown>} edit
 */
export function seatList(connection, state, info, edit) {
  const { seats, rules, host, owner } = state;
  const { isHost, held } = connection;
  /** @param {(draft: Draft) => unknown} change */
  const save = (change) => attempt(() => edit(change))();
  /** Change whoever has this id, if they are still there. @param {string} id @param {(seats: Draft["seats"], index: number) => unknown} change @returns {(draft: Draft) => unknown} */
  const at = (id, change) => (draft) => {
    const index = draft.seats.findIndex((seat) => seat?.id === id);
    return index >= 0 && change(draft.seats, index);
  };
  /** Replace or remove a seat, if it is still open. @param {number} index @param {Draft["seats"]} by */
  const replaceOpen = (index, ...by) =>
    save(({ seats }) => seats[index] === null && seats.splice(index, 1, ...by));
  /** @param {number} index */
  const team = (index) => rules.teams && t("table.team", { number: (index % (seats.length / 2)) + 1 });

  /** @param {Seat} seat @param {number} index */
  function takenSeat({ id, name, bot, present }, index) {
    const usual = usualStock(rules);
    const size = [rules.stock].flat()[index] ?? usual;
    const notes = [
      team(index),
      !OFFLINE && index === host && t("lobby.host"),
      !OFFLINE && held.includes(index) && t("lobby.this_device"),
      bot ? !isHost && t(`app.level_${bot}`) : !present && t("table.away"),
      !isHost && size < usual && t("home.cards", { count: size }),
    ];
    const rename = () =>
      ask(t("lobby.rename", { name }), {
        label: t("lobby.their_name"),
        action: t("lobby.save"),
        value: name,
        submit: (text) => edit(at(id, (seats, index) => seats.splice(index, 1, { id, name: text }))),
      });
    const moveUp = iconButton("up", t("lobby.move_up", { name }), () =>
      save(
        at(id, (seats, index) => {
          const above = (index + seats.length - 1) % seats.length;
          [seats[above], seats[index]] = [seats[index], seats[above]];
        }),
      ),
    );
    moveUp.name = `up-${id}`;
    const vacate = () => save(at(id, (seats, index) => seats.splice(index, 1, null)));
    return [
      avatar(name, index),
      h(
        "div",
        { class: "occupant" },
        h("bdi", {}, name),
        h("small", { class: "muted" }, notes.filter(Boolean).join(" · ")),
      ),
      isHost &&
        h(
          "div",
          { class: "seat-options" },
          bot &&
            choice(`level-${id}`, t("lobby.level_of", { name }), bot, levels(info), (level) =>
              save(at(id, (seats, index) => seats.splice(index, 1, { id, bot: level }))),
            ),
          choice(`stock-${id}`, t("lobby.stock_of", { name }), size, stockSizes(usual), (cards) =>
            save(({ handicaps }) => Object.assign(handicaps, { [id]: cards < usual ? cards : undefined })),
          ),
        ),
      (isHost || held.includes(index)) &&
        iconButton(
          "pen",
          t("lobby.rename", { name }),
          held.includes(index) ? () => changeName(connection, id) : rename,
        ),
      isHost && moveUp,
      isHost &&
        (index === host || index === owner
          ? h("span", { class: "spacer" })
          : iconButton("close", t("home.remove", { name }), vacate)),
    ];
  }

  /** @param {number} index */
  function openSeat(index) {
    const addBot = () => replaceOpen(index, { bot: info.bots[1] });
    const first = index === seats.indexOf(null);
    return [
      h("span", { class: "avatar vacant" }),
      h("div", { class: "occupant muted" }, t("lobby.open_seat"), h("small", {}, team(index))),
      first &&
        held.length > 0 &&
        h(
          "div",
          { class: "seat-options actions" },
          button(t("lobby.add_guest"), () => addGuest(connection), { icon: "device" }),
          isHost && button(t("home.add_opponent"), addBot, { icon: "plus" }),
        ),
      isHost &&
        seats.length > 2 &&
        iconButton("close", t("lobby.remove_seat", { number: index + 1 }), () => replaceOpen(index)),
    ];
  }

  const addSeat = button(t("lobby.add_seat"), () => save(({ seats }) => seats.push(null)), {
    icon: "plus",
  });
  addSeat.name = "add-seat";
  return [
    h(
      "ol",
      { class: "seating" },
      ...seats.map((seat, index) => h("li", {}, ...(seat ? takenSeat(seat, index) : openSeat(index)))),
    ),
    isHost && seats.length < 6 && addSeat,
  ];
}
