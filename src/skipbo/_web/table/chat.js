/** @import { ChatLine } from "../lib/types.js" */
import { avatar } from "../board/cards.js";
import { attempt, serverInfo } from "../lib/api.js";
import { announce, button, fill, h, iconButton, setAttribute } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { sound } from "./sound.js";

/** @type {Record<string, string>} */
const FACES = { thumbs_up: "👍", clap: "👏", laugh: "😄", wow: "😮", sad: "😢", think: "🤔" };
const NEWS_TIME = 7000;

/** @param {ChatLine} line */
const words = ({ text, reaction }) => text ?? FACES[reaction ?? ""] ?? "";

/** Chat and reactions. They show in the top bar, on the speaker's mark and in the dock, never over cards. @param {import("./table.js").Table} table */
export async function addChat(table) {
  const { connection, signal } = table;
  const { limits } = await serverInfo();
  /** @type {Map<number, ChatLine>} */
  const lines = new Map();
  const list = h("ol", { class: "moves", tabindex: 0, "aria-label": t("company.chat") });
  const input = h("input", {
    type: "text",
    maxlength: limits.chat,
    "aria-label": t("company.message"),
    enterkeyhint: "send",
    autocomplete: "off",
  });
  const send = attempt(async () => {
    const text = input.value;
    if (text.trim()) await connection.request("/chat", { text });
    if (input.value === text) input.value = "";
  });
  const reactions = Object.entries(FACES).map(([reaction, face]) => {
    const onclick = attempt(() => connection.request("/chat", { reaction }));
    return h("button", { type: "button", "aria-label": t(`company.reaction_${reaction}`), onclick }, face);
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && send());
  const speaking = table.state.seat !== null && [
    h("div", { class: "reactions" }, ...reactions),
    h("div", { class: "compose" }, input, button(t("company.send"), send)),
  ];
  const panel = h("div", { class: "chat" }, list, ...(speaking || []));
  let unread = 0;
  const opener = iconButton("chat", t("company.chat"), () => {
    table.toggleDock(t("company.chat"), panel);
    draw();
  });
  table.tools.append(opener);

  function draw() {
    if (panel.isConnected) unread = 0;
    setAttribute(opener, "data-unread", unread || null);
    const latest = [...lines.values()].sort((a, b) => a.id - b.id).slice(-100);
    /** @param {ChatLine} line */
    const entry = (line) =>
      h(
        "li",
        {},
        avatar(line.name, line.seat),
        h("span", {}, h("b", {}, h("bdi", {}, line.name)), " ", h("bdi", {}, words(line))),
      );
    fill(list, ...latest.map(entry));
    list.scrollTop = list.scrollHeight;
  }

  let newsTimer = 0;
  /** @param {ChatLine} line */
  function hear(line) {
    lines.set(line.id, line);
    const news = t("company.said", { name: line.name, text: words(line) });
    announce(news);
    if (!connection.held.includes(line.seat)) {
      unread++;
      sound("said");
    }
    table.news.textContent = news;
    clearTimeout(newsTimer);
    newsTimer = setTimeout(() => fill(table.news), NEWS_TIME);
    const mark = table.board.querySelector(`[data-seat="${line.seat}"] .avatar`);
    mark?.setAttribute("data-reaction", line.reaction ? words(line) : "💬");
    setTimeout(() => mark?.removeAttribute("data-reaction"), NEWS_TIME);
    draw();
  }

  async function catchUp() {
    const log = await connection.request("/log").catch(() => null);
    for (const line of log?.chat ?? []) lines.set(line.id, line);
    draw();
  }

  connection.on("said", hear, signal);
  connection.on("joined", catchUp, signal);
  await catchUp();
}
