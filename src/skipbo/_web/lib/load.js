// Modules say at their top which styles and text they need, and load() waits for those. They cannot wait
// by themselves: Safari hands out a module too early if it is imported twice during a top-level await.
import { asset, h } from "./dom.js";

/** Each starts its download, or gives the one under way. @type {Map<string, () => Promise<unknown>>} */
const needs = new Map();

/** Download something once, and again at the next load() if that fails. @param {string} path @param {(url: string) => Promise<unknown>} download */
export function need(path, download) {
  if (needs.has(path)) return;
  /** @type {Promise<unknown> | undefined} */
  let underWay;
  const start = () => {
    underWay ??= download(asset(path));
    underWay.catch(() => {
      underWay = undefined;
    });
    return underWay;
  };
  needs.set(path, start);
  start();
}

/** @param {string[]} paths */
export function needStyles(...paths) {
  for (const path of paths) {
    need(
      path,
      (href) =>
        new Promise((onload, onerror) =>
          document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
        ),
    );
  }
}

/** Every import() goes through this. @template Module @param {Module | Promise<Module>} importing */
export async function load(importing) {
  const module = await importing;
  await Promise.all(Array.from(needs.values(), (start) => start()));
  return module;
}
