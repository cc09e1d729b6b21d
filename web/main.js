import { find } from "./core/dom.js";
import { startRouter } from "./core/router.js";
import { Connection } from "./core/socket.js";
import { mountPlay } from "./screens/play.js";
import { topBarButtons } from "./widgets/top-bar.js";

/** @type {import("./core/router.js").Route[]} */
const ROUTES = [
  // In the order of the navigation, which has room for five on a phone.
  { name: "play", title: "Play", mount: mountPlay },
];

const connection = new Connection();
find("header").append(startRouter(ROUTES, find("main"), connection), topBarButtons());
