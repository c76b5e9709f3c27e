import { OFFLINE } from "./lib/api.js";
import { keepCookie } from "./lib/cookie.js";
import { load } from "./lib/load.js";
import { addRoutes } from "./lib/router.js";
import { recall } from "./lib/storage.js";
import { needText } from "./lib/text.js";

// The page's own links are relative, and the address changes from screen to screen.
for (const link of document.querySelectorAll("link"))
  if (link.rel !== "stylesheet") link.setAttribute("href", link.href);

needText("app");

/** @type {Promise<void> | undefined} */
let recovered;

async function recover() {
  /** @type {{rules?: object, changes?: object}} */
  const setup = recall("setup", {});
  if (setup.rules && !setup.changes) (await load(import("./lib/migrate.js"))).migrateSetup();
  if (OFFLINE) return;
  await keepCookie();
  if (recall("push", false)) load(import("./shared/push.js")).catch(console.error);
  if (recall("player", "")) import("./shared/household.js").then(({ refresh }) => refresh(), console.error);
}

/** @param {() => Promise<import("./lib/router.js").Screen>} screen */
const afterRecovery = (screen) => async () => {
  recovered ??= recover();
  await recovered.catch(async (error) => {
    recovered = undefined;
    await load(null); // the words for it
    throw error;
  });
  return screen();
};

async function start() {
  const link = () => import("./screens/link/link.js");
  /** @type {[RegExp, Parameters<typeof afterRecovery>[0]][]} */
  const screens = [
    [/^$/, () => import("./screens/home/home.js")],
    [/^t\/([^/]+)$/, () => import("./table-page.js")],
    [/^p\/tutorial$/, () => import("./screens/tutorial/tutorial.js")],
    [/^p\/puzzle$/, () => import("./screens/puzzle/puzzle.js")],
    [/^p\/history$/, () => (location.hash ? link() : import("./screens/history/history.js"))],
    [/^p\/link$/, link],
    [/^p\/replay$/, () => import("./screens/replay/replay.js")],
    [/^p\/review$/, () => import("./screens/review/review.js")],
  ];
  await addRoutes(screens.map(([pattern, screen]) => [pattern, afterRecovery(screen)]));
  // So that "Play" deals at once. If this fails, the router tries again and says so.
  load(import("./table-page.js")).catch(() => {});
}

start();
