// Naming and deleting the rules that a family keeps on this device.
/** @import { Saved } from "./rules-form.js" */

import { ApiError, toast } from "../lib/api.js";
import { confirmed } from "../lib/dialog.js";
import { remember } from "../lib/storage.js";
import { t } from "../lib/text.js";
import { ask } from "./ask.js";
import { savedRules } from "./rules-form.js";

const LONGEST_NAME = 30;

/** @param {string} name */
const others = (name) => savedRules().filter((each) => each.name !== name);

/** @param {Omit<Saved, "name">} rules @param {() => unknown} done */
export function save(rules, done) {
  /** @param {string} name */
  async function submit(name) {
    if (!name || [...name].length > LONGEST_NAME)
      throw new ApiError({ code: "bad_name", params: { limit: LONGEST_NAME } });
    const taken = savedRules().some((each) => each.name === name);
    if (taken && !(await confirmed(name, t("lobby.replace_sure"), t("lobby.replace")))) return;
    remember("saved_rules", [...others(name), { ...rules, name }]);
    done();
    toast(t("lobby.saved", { name }));
  }
  ask(t("home.save_rules"), { label: t("lobby.their_name"), action: t("lobby.save"), submit });
}

/** @param {string} name @param {() => unknown} done */
export async function remove(name, done) {
  if (!(await confirmed(name, t("lobby.delete_sure"), t("lobby.delete")))) return;
  remember("saved_rules", others(name));
  done();
}
