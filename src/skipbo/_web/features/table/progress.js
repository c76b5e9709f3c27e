// What a round changed for whoever is playing, as its result shows it.
import { pause } from "../../api/calls.js";
import { openTable } from "../../panels/games.js";
import { acceptedChallenges, character, loadProgress, starGoals } from "../../panels/progress.js";
import { settings } from "../../state/storage.js";
import { navigate } from "../../ui/app.js";
import { button, holdOff } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { dotted, t } from "../../ui/text.js";

/** The result waits a moment for this, so that its buttons stay put, but never for the review. @param {Session} session @param {State} state */
export function followProgress(session, { code, deal, result, seat }) {
  if (!result || seat === null || session.state.progress?.deal === deal) return;
  /** @param {RoundProgress | null} round */
  const show = (round) => session.state.progress?.deal === deal && session.set({ progress: { deal, round } });
  const load = async () => show(await loadProgress({ code, deal: String(deal) }));
  session.set({ progress: { deal, round: null } });
  const first = load();
  first
    .then(async () => {
      const round = session.state.progress?.round;
      if (!round || round.reviewed || round.unrated) return;
      await session.call("GET tables/{code}/reviews/{deal}", { deal, patience: 300000 }).then(load, () => {});
      const now = session.state.progress?.round;
      if (now && !now.reviewed) show({ ...now, unrated: "yet" });
    })
    .catch(() => {});
  return Promise.race([first.catch(() => {}), pause(1000)]);
}

/** @param {Table} table */
export const roundOf = ({ progress, shown }) => (progress?.deal === shown.deal ? progress.round : null);

/** With a wider margin, it is only a guess. @param {RoundProgress["before"]} rating */
const settled = (rating) => (rating && rating.margin <= 200 ? rating : null);

/** Two lines either way, so that nothing moves when the review comes. @param {RoundProgress} round */
function ratingLines({ before, after, unrated, reviewed }) {
  if (unrated || (reviewed && !after))
    return t(`progress.unrated_${/seen|yet/.exec(unrated ?? "") ?? "uncounted"}`);
  const [from, value] = [before?.value, after?.value ?? 0];
  const change = from ? ` (${value < from ? "−" : "+"}${Math.abs(value - from)})` : "";
  return [
    reviewed ? h("b", {}, t("progress.rating", { value }), change) : t("progress.rating_soon"),
    h("br"),
    h("small", { class: "muted" }, t(settled(before) ? "progress.rating_about" : "progress.rating_early")),
  ];
}

/** @param {RoundProgress} round @param {boolean} isShared by several players */
export const changes = (round, isShared) =>
  h(
    "div",
    { class: "changes" },
    round.stage && [
      h("h3", {}, dotted(t("progress.tour"), t("progress.stage", { number: round.stage.number }))),
      starGoals(round.stage, round.reviewed || Boolean(round.unrated)),
    ],
    h("p", { role: "status" }, isShared && `${settings.name}: `, ratingLines(round)),
  );

/** What to do in place of a rematch, if anything. @param {Dealt} state @param {RoundProgress | null} round */
export function onward({ code, deal, phase }, round) {
  const challenge = deal === 1 && acceptedChallenges()[code];
  const look = { kind: "primary", autofocus: true, mounted: holdOff };
  if (challenge) return button(t("progress.compare"), () => navigate(`p/challenge#${challenge}`), look);
  const isWon = phase === "over" && round?.stage?.stars.won;
  return isWon && button(t("progress.next_stage"), () => navigate("p/tour"), look);
}

/** @param {Dealt} state @param {RoundProgress} round */
export function offers({ code, deal, seats, solo, phase, rules, preset, rules_name }, round) {
  const level = settled(round.before)?.level; // not the newest, which would come late and move the buttons
  const isOther = solo && phase === "over" && seats.length === 2 && !seats.some(({ bot }) => bot === level);
  const match = () => openTable({ rules: { preset, ...rules }, rules_name, bots: { 1: level } });
  return [
    level && isOther && !round.stage && button(t("progress.match", { name: character(level) }), match),
    round.can_challenge &&
      button(t("progress.challenge"), () => navigate(`p/challenge?table=${code}&deal=${deal}`), {
        icon: "link",
      }),
  ];
}
