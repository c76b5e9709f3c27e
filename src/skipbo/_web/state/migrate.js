// Rewrites what earlier releases left in the browser's storage. The store's migration 0009 does so for profiles.
import { recall, remember } from "./storage.js";

/** Rules alone become a preset and changes to it. @param {{rules: Record<string, any>}} setup */
function withPreset(setup) {
  const { rules } = setup;
  const preset = rules.start === "any" ? "open" : "classic";
  const usual = {
    open: { stock: 20, completed: "restart", discard: "optional", first_turn_piles: 1 },
    classic: {
      stock: rules.players > 4 ? 20 : 30,
      completed: "aside",
      discard: "required",
      first_turn_piles: 4,
    },
  }[preset];
  const changes = Object.entries({ ...usual, wild_discard: true, teams: false }).flatMap(([name, value]) =>
    rules[name] === value ? [] : [[name, rules[name]]],
  );
  return { ...setup, preset, changes: Object.fromEntries(changes) };
}

export function migrateSetup() {
  /** @type {any[]} */
  const [old, profile] = [recall("setup", null), recall("profile", null)];
  const setup = withPreset(old);
  // The copy of the server's too, or this would pass for a change and undo a newer one from another device.
  if (profile?.setup === JSON.stringify(old))
    remember("profile", { ...profile, setup: JSON.stringify(setup) });
  remember("setup", setup);
}
