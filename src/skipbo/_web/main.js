import { addRoutes } from "./lib/router.js";
import { needText } from "./lib/text.js";

// The page's own links are relative, and the address changes from screen to screen.
for (const link of document.querySelectorAll("link"))
  if (link.rel !== "stylesheet") link.setAttribute("href", link.href);

needText("app");

// A screen exports show(root, match, signal). The signal aborts when the player leaves it.
// The server serves this page for /, /t/{code} and anything under /p/.
addRoutes([
  [/^$/, () => import("./home/screen.js")],
  [/^t\/([^/]+)$/, () => import("./table/screen.js")],
  [/^p\/tutorial$/, () => import("./coach/tutorial.js")],
  [/^p\/puzzle$/, () => import("./coach/puzzle.js")],
  [/^p\/history$/, () => import("./coach/history.js")],
  [/^p\/replay$/, () => import("./coach/replay.js")],
  [/^p\/review$/, () => import("./coach/review.js")],
]);
