// The page /p/challenge: a link to send, a challenge to play, or both results once it is played.
import { api, keepFresh } from "../../api/calls.js";
import { sync } from "../../api/household.js";
import { readingPage, section } from "../../panels/page.js";
import { nameQuestion, peopleSwitch } from "../../panels/people.js";
import { acceptedChallenges } from "../../panels/progress.js";
import { linkField, linkRoot, linkSecret, reachesAnyone } from "../../panels/share.js";
import { remember, settings } from "../../state/storage.js";
import { Page } from "../../state/store.js";
import { navigate, route } from "../../ui/app.js";
import { actions, ask, askForm, button, muted } from "../../ui/elements.js";
import { h } from "../../ui/render.js";
import { soloName, t } from "../../ui/text.js";
import { gameOnOffer } from "./game.js";

/** In rating points. One round cannot tell less than this. */
const CLEAR_LEAD = 30;
const patience = 120000; // A round may have to be reviewed first.

/** @param {Child[]} content */
const frame = (...content) => readingPage(t("progress.challenges"), null, content);

/** @param {string} challenge @param {boolean} isReply */
function sending(challenge, isReply = false) {
  const url = `${linkRoot()}p/challenge#${challenge}`;
  const sign = () => ask(t("challenge.sign"), nameQuestion(t("app.save"), route));
  const share = () => navigator.share({ url }).catch(() => {});
  return section(
    t(isReply ? "challenge.send_back" : "progress.challenge"),
    h("p", {}, t(isReply ? "challenge.reply" : "challenge.send")),
    linkField(url),
    "share" in navigator && button(t("challenge.share"), share, { kind: "primary" }),
    !settings.name && button(t("challenge.sign"), sign, { icon: "pen" }),
    !reachesAnyone(url) && muted(t("challenge.own_copy")),
  );
}

function pasting() {
  /** @param {string} text a link to any copy of the game, perhaps in a sentence */
  async function submit(text) {
    const challenge = /(?:#|%23|^)([a-z\d]{20,})/i.exec(text)?.[1] ?? "";
    await api("POST challenges/look", { body: { challenge }, patience });
    await navigate(`p/challenge#${challenge}`);
  }
  const form = askForm({ label: t("challenge.paste"), action: t("challenge.open"), submit });
  return () => frame(h("section", { class: "sheet" }, h("p", {}, t("challenge.about")), form()));
}

/** @param {Showing[]} results yours and theirs @param {string} name */
function comparison(results, name) {
  const [yours, theirs] = results.map(({ rating }) => rating);
  const lead = yours && theirs && yours - theirs;
  const better =
    lead === null ? "unknown" : Math.abs(lead) < CLEAR_LEAD ? "neither" : lead > 0 ? "you" : "they";
  /** @param {string} key @param {(each: Showing) => string | number} cell */
  const row = (key, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, t(`challenge.row_${key}`)),
      results.map((each) => h("td", {}, String(cell(each)))),
    );
  const heads = [t("app.you"), name].map((text) => h("th", { scope: "col" }, h("bdi", {}, text)));
  return section(
    t(`challenge.better_${better}`, { name }),
    h(
      "table",
      { class: "pairs duel" },
      h("thead", {}, h("tr", {}, h("td", {}), heads)),
      h(
        "tbody",
        {},
        row("result", ({ won }) => t(won ? "challenge.won" : "challenge.lost")),
        row("left", ({ left }) => left),
        row("rivals_left", ({ rivals_left }) => rivals_left),
        row("mistakes", ({ mistakes }) => mistakes),
        row("rating", ({ rating }) => rating ?? "–"),
        results.some(({ helped }) => helped) &&
          row("helped", ({ helped }) => t(helped ? "challenge.yes" : "challenge.no")),
      ),
    ),
    muted(t("challenge.better_about")),
  );
}

/** @param {string} challenge @param {ChallengeOffer} offer */
function offerView(challenge, offer) {
  const { results, under_way, played } = offer;
  const name = soloName(offer.name, false) === t("app.player") ? t("challenge.someone") : offer.name;
  async function accept() {
    const body = { challenge, name: settings.name || t("app.you") };
    const { code } = await api("POST challenges", { body });
    remember("challenges", {
      ...Object.fromEntries(Object.entries(acceptedChallenges()).slice(-9)),
      [code]: challenge,
    });
    await navigate(`t/${code}`);
  }
  const label = t(under_way ? "tour.carry_on" : played ? "challenge.again" : "home.play");
  const play = button(label, accept, { kind: played ? "" : "primary", icon: "play" });
  if (!played)
    return frame(
      peopleSwitch(),
      section(t("challenge.from", { name }), h("p", {}, t("challenge.same_deal")), gameOnOffer(offer, play)),
    );
  const round = `table=${played.code}&deal=${played.deal}`;
  const isOwn = JSON.stringify(results[0]) === JSON.stringify(results[1]);
  return frame(
    peopleSwitch(),
    isOwn ? sending(challenge) : comparison(results, name),
    !isOwn &&
      actions(
        results[0].rating !== null &&
          played.code in acceptedChallenges() &&
          button(t("challenge.send_back"), () => navigate(`p/challenge?${round}`), { kind: "primary" }),
        button(t("result.review"), () => navigate(`p/review?${round}`), { icon: "chart" }),
      ),
    section(t("challenge.seen"), gameOnOffer(offer, play)),
  );
}

/** @param {AbortSignal} signal */
export async function open(signal) {
  const [query, challenge] = [new URLSearchParams(location.search), linkSecret()];
  const [code, deal] = [query.get("table"), query.get("deal") ?? 1];
  if (code) {
    const made = await api("GET history/challenges/{code}/{deal}", { code, deal, patience });
    return new Page(signal, null).show(() =>
      frame(sending(made.challenge, String(deal) === "1" && code in acceptedChallenges())),
    );
  }
  if (!challenge) return new Page(signal, null).show(pasting());
  /** @type {Page<ChallengeOffer>} */
  const page = new Page(signal, /** @type {never} */ ({}));
  await sync();
  await keepFresh(page, () => api("POST challenges/look", { body: { challenge }, patience }))();
  page.show(() => offerView(challenge, page.state));
}
