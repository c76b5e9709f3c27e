import { api } from "../lib/api.js";

/** The seats that this device's player key opens, in games under way and at tables between games. */
export async function ownSeats() {
  /** @type {Record<"games" | "kept", {code: string, id: string, token: string}[]>} */
  const { games, kept } = await api("games");
  return [...games, ...kept].filter(({ token }) => token);
}
