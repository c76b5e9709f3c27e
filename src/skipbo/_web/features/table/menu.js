import { OFFLINE } from "../../api/calls.js";
import { showDeviceLink } from "../../panels/people.js";
import { notificationSwitch, settingSwitch, showSettings } from "../../panels/settings.js";
import { inLink, invitation, linkPanel, showLink } from "../../panels/share.js";
import { isMatch } from "../../state/rules.js";
import { held, isHost, newest } from "../../state/table.js";
import { button, confirmed, muted, openDialog } from "../../ui/elements.js";
import { t } from "../../ui/text.js";
import { lookBack, proof, scoreSheet, sides } from "./result.js";

/** @param {string} title @param {string} code @param {string} token */
export const showSeatLink = (title, code, token) =>
  showLink(title, linkPanel(`t/${code}${inLink(token)}`, t("share.seat_link")));

/** @param {Session} session */
async function moveSeat(session) {
  const seat = await session.who(t("table.who_moves"));
  if (seat === undefined) return;
  const { code, tokens, shown } = session.state;
  const { id, name } = shown.seats[seat];
  const person = await session.personIn(id);
  const title = t(shown.solo ? "table.other_device" : "multiplayer.other_device_of", { name });
  await (person ? showDeviceLink(title, person, code) : showSeatLink(title, code, tokens[id]));
}

/** @param {Session} session */
async function resign(session) {
  const by = await session.who(t("result.who_resigns"));
  if (by === undefined) return;
  const { shown } = session.state;
  const playing = sides(shown).filter((side) => {
    const people = side.map((seat) => shown.seats[seat]).filter(({ bot }) => !bot);
    return !people.length || people.some(({ resigned }) => !resigned);
  });
  const action = t("result.resign");
  const title =
    held(session.state).length > 1 ? t("people.for", { name: session.name(by), title: action }) : action;
  if (await confirmed(title, t(playing.length > 2 ? "result.resign_sure_bot" : "result.resign_sure"), action))
    await session.call("POST tables/{code}/resign", { body: { deal: shown.deal }, by });
}

/** @param {Session} session @param weaker as it is on opening, so that the items stay in place */
export const showMenu = (session, weaker = session.state.shown.smaller_search) =>
  openDialog(t("table.menu"), "menu", (close) => {
    const { state, call, company } = session;
    const { shown } = state;
    const { code, solo, seat, seats, deal, result, host } = shown;
    if (!shown.view) return null;
    /** @param {string} label @param {string} icon @param {(label: string) => unknown} action */
    const item = (label, icon, action) =>
      button(
        label,
        () => {
          close();
          return action(label);
        },
        { icon },
      );
    const takeBack = () =>
      call("POST tables/{code}/undo", { body: { version: newest(state).version, turn: true } });
    const stop = async (/** @type {string} */ label) =>
      (await confirmed(label, t("result.stop_sure"), label)) &&
      call("POST tables/{code}/stop", { body: { deal }, by: host });
    const last = result ? deal : deal - 1;
    const [first, final] = company?.menuItems(session, item) ?? [];
    return [
      weaker && muted(t(`table.weaker_${weaker}`)),
      shown.can_take_back && item(t("table.take_back_turn"), "undo", takeBack),
      last > 0 && item(t("table.review_last"), "chart", () => lookBack(shown, "review", last)),
      isMatch(shown) &&
        item(t("result.sheet"), "cup", (title) => openDialog(title, "", () => scoreSheet(session))),
      first,
      !OFFLINE && item(t("table.invite"), "link", (title) => showLink(title, invitation(code))),
      !OFFLINE && seat !== null && item(t("table.other_device"), "device", () => moveSeat(session)),
      item(t("result.fair_deal"), "eye", (title) => openDialog(title, "", () => proof(session.state.shown))),
      item(t("app.settings"), "settings", showSettings),
      isHost(state) && !result && item(t("result.stop"), "pause", stop),
      shown.phase !== "over" &&
        held(state).some((own) => !seats[own].resigned) &&
        item(t("result.resign"), "flag", () => resign(session)),
      final,
      seat !== null && (solo ? settingSwitch("tutor") : notificationSwitch()),
      settingSwitch("sound"),
    ];
  });
