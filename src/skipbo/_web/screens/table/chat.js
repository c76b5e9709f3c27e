/** @import { ChatLine } from "../../lib/types.js" */
import { avatar } from "../../board/cards.js";
import { sound } from "../../board/sound.js";
/** @import { Table } from "./table.js" */
import { errorText, serverInfo, toast } from "../../lib/api.js";
import { announce, fill, h, iconButton, pause, setAttribute } from "../../lib/dom.js";
import { recall, remember } from "../../lib/storage.js";
import { shownName, t } from "../../lib/text.js";
import { handover } from "../../shared/notices.js";
import { askWho } from "../../shared/who.js";

/** @type {Record<string, string>} */
const FACES = { thumbs_up: "👍", clap: "👏", laugh: "😄", wow: "😮", sad: "😢", think: "🤔" };
const NEWS_TIME = 7000;

/** Refusals that pass by themselves. */
const PASSING = ["offline", "too_fast", "storage_unavailable"];

/** @typedef {Pick<ChatLine, "seat"> & Partial<ChatLine>} Unsent */

/** Sends lines in order, each until it is answered. Its key keeps a line that did arrive from being said twice. */
class Outbox {
  /** @type {Unsent[]} */
  lines = [];

  /** @param {Table} table @param {(line: Unsent, refusal?: unknown) => void} answered */
  constructor(table, answered) {
    this.table = table;
    this.answered = answered;
  }

  /** @param {Unsent} line */
  async send(line) {
    if (this.lines.push(line) > 1) return;
    while (this.lines.length) {
      const { seat, ...body } = this.lines[0];
      const refusal = await this.table.connection.request("/chat", body, { seat }).then(
        () => undefined,
        (error) => error,
      );
      if (PASSING.includes(refusal?.code)) await pause(1000);
      else this.answered(/** @type {Unsent} */ (this.lines.shift()), refusal);
    }
  }
}

/** Chat and reactions. They show in the top bar, on the speaker's mark and in the dock, never over cards. @param {Table} table */
export async function addChat(table) {
  const { connection, signal } = table;
  const { limits } = await serverInfo();
  /** @type {Map<number, ChatLine>} */
  const lines = new Map();
  const outbox = new Outbox(table, ({ text }, refusal) => {
    if (refusal) {
      toast(errorText(refusal));
      input.value ||= text ?? "";
    }
    draw();
  });
  const list = h("ol", { class: "moves", tabindex: 0, "aria-label": t("multiplayer.chat") });
  const input = h("input", {
    type: "text",
    maxlength: limits.chat,
    "aria-label": t("multiplayer.message"),
    enterkeyhint: "send",
    autocomplete: "off",
  });

  /** @param {Partial<ChatLine>} content */
  async function say(content) {
    const seat = await askWho(connection, t("multiplayer.who_says"));
    if (seat === undefined) return;
    if (content.text) input.value = "";
    outbox.send({ ...content, seat, key: crypto.getRandomValues(new Uint32Array(2)).join("-") });
    draw();
  }
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (input.value.trim()) say({ text: input.value });
  }
  const reactions = Object.entries(FACES).map(([reaction, face]) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": t(`multiplayer.reaction_${reaction}`),
        onclick: () => say({ reaction: /** @type {ChatLine["reaction"]} */ (reaction) }),
      },
      face,
    ),
  );
  const speaking = table.state.seat !== null && [
    h("div", { class: "reactions" }, ...reactions),
    h("form", { class: "compose", onsubmit }, input, h("button", { class: "button" }, t("multiplayer.send"))),
  ];
  const panel = h("div", { class: "chat" }, list, ...(speaking || []));
  const opener = iconButton("chat", t("multiplayer.chat"), () => {
    table.toggleDock(t("multiplayer.chat"), panel);
    draw();
  });
  table.tools.append(opener);

  /** @param {Partial<ChatLine>} line */
  const words = (line) => handover(table.state, line) || (line.text ?? FACES[line.reaction ?? ""] ?? "");

  /** @param {string} name @param {Partial<ChatLine> & {seat: number}} line */
  const entry = (name, line) =>
    h(
      "li",
      { class: !line.id && "unsent" },
      avatar(name, line.seat),
      h("span", {}, h("b", {}, h("bdi", {}, name)), " ", h("bdi", {}, words(line))),
    );

  function draw() {
    const said = [...lines.values()].sort((a, b) => a.id - b.id).slice(-100);
    const readKey = `read.${connection.code}`;
    if (panel.isConnected && said.length) remember(readKey, said[said.length - 1].id);
    const read = recall(readKey, 0);
    const unread = said.filter(({ id, seat }) => id > read && !connection.held.includes(seat));
    setAttribute(opener, "data-unread", unread.length || null);
    const unsent = outbox.lines.filter(({ key }) => !said.some((line) => line.key === key));
    fill(
      list,
      ...said.map((line) => entry(shownName(line.name), line)),
      ...unsent.map((line) => entry(table.name(line.seat), line)),
    );
    list.scrollTop = list.scrollHeight;
  }

  let newsTimer = 0;
  /** @param {ChatLine} line */
  function hear(line) {
    lines.set(line.id, line);
    const news = t("multiplayer.said", { name: line.name, text: words(line) });
    announce(news);
    if (!connection.held.includes(line.seat)) sound("said");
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
