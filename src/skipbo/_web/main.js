import { addRoutes } from "./lib/router.js";
import { recall } from "./lib/storage.js";
import { needText } from "./lib/text.js";

// The page's own links are relative, and the address changes from screen to screen.
for (const link of document.querySelectorAll("link"))
  if (link.rel !== "stylesheet") link.setAttribute("href", link.href);

needText("app");

addRoutes([
  [/^$/, () => import("./home/screen.js")],
  [/^t\/([^/]+)$/, () => import("./table/screen.js")],
  [/^p\/tutorial$/, () => import("./coach/tutorial.js")],
  [/^p\/puzzle$/, () => import("./coach/puzzle.js")],
  [/^p\/history$/, () => import("./coach/history.js")],
  [/^p\/replay$/, () => import("./coach/replay.js")],
  [/^p\/review$/, () => import("./coach/review.js")],
]);

if (recall("profile", null)) import("./coach/profile.js").catch(console.error);
