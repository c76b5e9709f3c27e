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

async function start() {
  if (!OFFLINE) await keepCookie().catch(() => {}); // The next visit tries again.
  if (!OFFLINE && recall("push", false)) import("./shared/push.js").catch(console.error);
  if (recall("profile", null)) import("./shared/coach/profile.js").catch(console.error);
  await addRoutes([
    [/^$/, () => import("./screens/home/home.js")],
    [/^t\/([^/]+)$/, () => import("./table-page.js")],
    [/^p\/tutorial$/, () => import("./screens/tutorial/tutorial.js")],
    [/^p\/puzzle$/, () => import("./screens/puzzle/puzzle.js")],
    [/^p\/history$/, () => import("./screens/history/history.js")],
    [/^p\/replay$/, () => import("./screens/replay/replay.js")],
    [/^p\/review$/, () => import("./screens/review/review.js")],
  ]);
  // So that "Play" deals at once. If this fails, the router tries again and says so.
  load(import("./table-page.js")).catch(() => {});
}

start();
