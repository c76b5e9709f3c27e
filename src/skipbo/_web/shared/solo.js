import { api } from "../lib/api.js";
import { navigate } from "../lib/router.js";
import { settings } from "../lib/settings.js";
import { keepSeat, playerKey } from "../lib/storage.js";
import { t } from "../lib/text.js";

/** Deal a game against the computer, and go to it. @param {object} table as the HTTP API takes it */
export async function startSolo(table) {
  const seat = await api("tables", {
    body: { ...table, name: settings.name || t("app.you"), player: playerKey(), deal: true },
  });
  keepSeat(seat);
  await navigate(`t/${seat.code}`);
}
