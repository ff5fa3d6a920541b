// The page stands beside the table, or above it where the table is too wide to be read so.

import { byId } from "../dom.js";
import { asRect, boxOfPanel } from "./boxes.js";
import { frameBox, pageNumbered } from "./pages.js";
import { panelOf, state } from "./state.js";

const LEAST_ROOM = 400; // pixels that a pane's toolbar needs
const LEGIBLE = 8; // pixels of font size
const AMPLE = 16;
const WIDE = 70; // font sizes: more than most portrait pages hold

const main = document.querySelector("main");
let isChosen = false;

export function frameTable() {
  const panel = panelOf(state.focus[0]);
  const width = asRect(boxOfPanel(panel)).width / state.table.font_size;
  const room = (main.clientWidth - byId("tables").offsetWidth) / 2;
  if (!isChosen)
    main.classList.toggle("stacked", room < LEAST_ROOM || width > Math.max(WIDE, room / LEGIBLE));
  frameBox(pageNumbered(panel.page), boxOfPanel(panel), AMPLE / state.table.font_size);
}

export function toggleStacking() {
  isChosen = true;
  main.classList.toggle("stacked");
  frameTable();
}
