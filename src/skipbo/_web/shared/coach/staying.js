import { api, toast } from "../../lib/api.js";
import { heldSeats } from "../../lib/storage.js";
import { t } from "../../lib/text.js";
import { Connection } from "../connection.js";
import { query } from "./round.js";

/** Whoever looks back at the round just played is still at the table, so the others wait. @param {AbortSignal} signal */
export async function stayAtTable(signal) {
  const [code, deal] = [query().get("table") ?? "", Number(query().get("deal"))];
  const tokens = heldSeats(code);
  if (!Object.keys(tokens).length) return;
  /** @type {import("../../lib/types.js").State | null} */
  const state = await api(`tables/${code}`).catch(() => null);
  if (!state?.result || state.solo || state.deal !== deal || signal.aborted) return;
  const stay = new AbortController();
  signal.addEventListener("abort", () => stay.abort());
  new Connection(code, tokens, stay.signal).on("state", (now) => {
    if (now.deal === deal) return;
    toast(t("coach.dealt_meanwhile"));
    stay.abort();
  });
}
