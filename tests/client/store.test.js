import assert from "node:assert/strict";
import { test } from "node:test";
import { inOrder } from "../../src/skipbo/_web/state/games.js";
import { recall, remember, streak } from "../../src/skipbo/_web/state/storage.js";
import { app, drawWith, Page } from "../../src/skipbo/_web/state/store.js";

test("a run of changes is drawn once, and a screen that was left never comes back", async () => {
  const drawn = [];
  drawWith(() => drawn.push(app.page.state.count));
  const left = new AbortController();
  const [old, page] = [
    new Page(left.signal, { count: 0 }),
    new Page(new AbortController().signal, { count: 1 }),
  ];
  left.abort();
  page.show(() => null);
  page.set({ count: 2 });
  old.show(() => null);
  await null;
  assert.deepEqual(drawn, [2]);
});

test("without storage, what is remembered lasts as long as the page", () => {
  remember("draft.CODE", "Hello");
  assert.equal(recall("draft.CODE", ""), "Hello");
  remember("draft.CODE", null);
  assert.equal(recall("draft.CODE", ""), "");
});

test("games that wait for the player come first, the nearest deadline before the rest", () => {
  const game = (code, more) => ({
    code,
    phase: "playing",
    seat: 0,
    turn: 0,
    time_left: null,
    bots: [null, null],
    chat_ids: [],
    ...more,
  });
  const games = [
    game("theirs", { turn: 1 }),
    game("solo", { bots: [null, "casual"] }),
    game("unread", { turn: 1, chat_ids: [1] }),
    game("mine"),
    game("tomorrow", { time_left: 86400 }),
    game("soon", { time_left: 60 }),
    game("mine"),
  ];
  assert.deepEqual(
    inOrder(games).map(({ code }) => code),
    ["soon", "tomorrow", "mine", "solo", "unread", "theirs"],
  );
});

test("an earlier day's puzzle counts for the day on which it was solved", () => {
  const marks = { "2026-03-01": ["easy"], "2026-03-02": ["easy_late"], "2026-03-03": ["earlier"] };
  assert.equal(streak(marks, "2026-03-03"), 1);
});

test("a streak waits for today, and a solution that was shown breaks it", () => {
  const marks = { "2026-02-27": ["easy_shown"], "2026-02-28": ["hard"], "2026-03-01": ["easy"] };
  assert.deepEqual(
    ["01", "02", "03"].map((day) => streak(marks, `2026-03-${day}`)),
    [2, 2, 0],
  );
});
