// The page stands beside the table, or above it where the table is too wide to be read so.

import { byId } from "../dom.js";
import { asRect, boxOfPanel } from "./boxes.js";
import { frameBox, pageNumbered } from "./pages.js";
import { panelOf, state } from "./state.js";

const WIDEST_BESIDE = 600; // points: more than a portrait page holds
const LEAST_ROOM = 400; // pixels that a pane's toolbar needs
const LEGIBLE = 0.9; // points a pixel

const main = document.querySelector("main");
let isChosen = false;

export function frameTable() {
  const panel = panelOf(state.focus[0]);
  const { width } = asRect(boxOfPanel(panel));
  const room = (main.clientWidth - byId("tables").offsetWidth) / 2;
  if (!isChosen)
    main.classList.toggle("stacked", room < LEAST_ROOM || width > Math.max(WIDEST_BESIDE, LEGIBLE * room));
  frameBox(pageNumbered(panel.page), boxOfPanel(panel));
}

export function toggleStacking() {
  isChosen = true;
  main.classList.toggle("stacked");
  frameTable();
}
