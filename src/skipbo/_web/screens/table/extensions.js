/** @import { Table } from "./table.js" */
import { settings } from "../../lib/settings.js";

/**
 * Parts of the table screen that load only when a state first calls for them. Each exports attach(table).
 * @type {[(table: Table) => boolean, () => Promise<{attach(table: Table): unknown}>][]}
 */
export const EXTENSIONS = [
  [({ state }) => !state.solo, () => import("./multiplayer.js")],
  [({ state }) => state.result !== null, () => import("./result.js")],
  [({ state }) => state.minutes !== null, () => import("./clock.js")],
  [({ state }) => state.solo && settings.tutor, () => import("./tutor.js")],
];
