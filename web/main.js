import { find } from "./core/dom.js";
import { Connection } from "./core/socket.js";
import { mountPlay } from "./screens/play.js";
import { topBarButtons } from "./widgets/top-bar.js";

find("header").append(topBarButtons());
mountPlay(find("main"), new Connection());
