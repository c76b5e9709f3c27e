// The lobby's list of seats.
/** @import { Info, Seat, State } from "../lib/types.js" */
import { avatar } from "../board/cards.js";
import { levels, resized, stockSizes } from "../home/rules-form.js";
import { api, attempt } from "../lib/api.js";
import { button, h, iconButton } from "../lib/dom.js";
import { choice } from "../lib/form.js";
import { route } from "../lib/router.js";
import { keepSeat, playerKey } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { ask } from "./ask.js";

/** A seat as the host edits it. `handicap` is null for the table's usual stock. @typedef {{who: Partial<Seat> | null, handicap: number | null, starts?: boolean}} Place */

/** @param {State} state */
const usualStock = ({ rules }) => Math.max(...[rules.stock].flat());

/** @param {State} state @returns {Place[]} */
export const placesOf = (state) =>
  state.seats.map((seat, index) => {
    const size = [state.rules.stock].flat()[index] ?? usualStock(state);
    return {
      who: seat && { id: seat.id },
      handicap: size < usualStock(state) ? size : null,
      starts: state.starter === index,
    };
  });

/** The change to the table that seats it this way. @param {Place[]} places @param {State} state @param {Info} info */
export function reseat(places, state, info) {
  const rules = resized({ ...state.rules, stock: usualStock(state) }, places.length, info);
  const sizes = places.map(({ handicap }) => handicap ?? Number(rules.stock));
  const starter = places.findIndex((place) => place.starts);
  return {
    seats: places.map((place) => place.who),
    rules: { ...rules, stock: new Set(sizes).size > 1 ? sizes : sizes[0] },
    starter: starter < 0 ? null : starter,
  };
}

/** Seat one more person who shares this device. @param {string} code */
function addGuest(code) {
  /** @param {string} name */
  async function submit(name) {
    keepSeat(await api(`tables/${code}/join`, { body: { name, player: playerKey(), guest: true } }));
    await route();
  }
  ask(t("lobby.guest_title"), { label: t("lobby.their_name"), action: t("lobby.take_seat"), submit });
}

/**
 * @param {import("../table/connection.js").Connection} connection @param {State} state @param {Info} info
 * @param {(change: object) => Promise<unknown>} patch
 */
export function seatList(connection, state, info, patch) {
  const { seats, rules, host, code } = state;
  const { isHost, held } = connection;
  const places = placesOf(state);
  /** @param {Place[]} next */
  const save = (next) => attempt(() => patch(reseat(next, state, info)))();
  /** @param {number} index @param {Partial<Place>} change */
  const edited = (index, change) => places.with(index, { ...places[index], ...change });
  /** @param {number} index */
  const team = (index) => rules.teams && t("table.team", { number: (index % (seats.length / 2)) + 1 });

  /** @param {Seat} seat @param {number} index */
  function takenSeat({ id, name, bot, present }, index) {
    const notes = [
      team(index),
      index === host && t("lobby.host"),
      held.includes(index) && t("lobby.this_device"),
      bot ? !isHost && t(`app.level_${bot}`) : !present && t("table.away"),
      !isHost && places[index].handicap && t("home.cards", { count: places[index].handicap }),
    ];
    const rename = () =>
      ask(t("lobby.rename", { name }), {
        label: t("lobby.their_name"),
        action: t("lobby.save"),
        value: name,
        submit: (text) => patch(reseat(edited(index, { who: { id, name: text } }), state, info)),
      });
    const above = (index + seats.length - 1) % seats.length;
    const moveUp = iconButton("up", t("lobby.move_up", { name }), () =>
      save(places.with(index, places[above]).with(above, places[index])),
    );
    moveUp.name = `up-${id}`;
    const vacate = () => save(edited(index, { who: null, handicap: null }));
    const size = places[index].handicap ?? usualStock(state);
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
              save(edited(index, { who: { id, bot: level } })),
            ),
          choice(
            `stock-${id}`,
            t("lobby.stock_of", { name }),
            size,
            stockSizes(usualStock(state)),
            (handicap) => save(edited(index, { handicap })),
          ),
        ),
      isHost && iconButton("pen", t("lobby.rename", { name }), rename),
      isHost && moveUp,
      isHost &&
        (index === host
          ? h("span", { class: "spacer" })
          : iconButton("close", t("home.remove", { name }), vacate)),
    ];
  }

  /** @param {number} index */
  function openSeat(index) {
    const addBot = () => save(edited(index, { who: { bot: info.bots[1] } }));
    const first = index === seats.indexOf(null);
    return [
      h("span", { class: "avatar vacant" }),
      h("div", { class: "occupant muted" }, t("lobby.open_seat"), h("small", {}, team(index))),
      first &&
        held.length > 0 &&
        h(
          "div",
          { class: "seat-options actions" },
          isHost && button(t("home.add_opponent"), addBot, { icon: "plus" }),
          button(t("lobby.add_guest"), () => addGuest(code), { icon: "device" }),
        ),
      isHost &&
        seats.length > 2 &&
        iconButton("close", t("lobby.remove_seat", { number: index + 1 }), () =>
          save(places.toSpliced(index, 1)),
        ),
    ];
  }

  const addSeat = button(t("lobby.add_seat"), () => save([...places, { who: null, handicap: null }]), {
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
