// The keyboard and the mouse in the grid, and typing into a cell.

import { byId } from "../dom.js";
import { correct, isShifting } from "./changes.js";
import { activeElement, cellAround } from "./grid.js";
import { select, step } from "./selection.js";
import { activeCell, on, state } from "./state.js";

const PAGE_OF_ROWS = 20;
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_OF_ROWS, 0],
  PageDown: [PAGE_OF_ROWS, 0],
};

const [sheet, grid, editor] = [byId("sheet"), byId("grid"), byId("editor")];
let edited = null; // the cell that the editor lies over

function startEditing(text) {
  if (!activeCell() || isShifting()) return;
  edited = activeCell();
  select(state.focus);
  const [cell, view] = [activeElement().getBoundingClientRect(), sheet.getBoundingClientRect()];
  Object.assign(editor.style, {
    left: `${cell.left - view.left + sheet.scrollLeft}px`,
    top: `${cell.top - view.top + sheet.scrollTop}px`,
    minWidth: `${cell.width}px`,
    minHeight: `${cell.height}px`,
  });
  editor.value = text ?? edited.text;
  editor.hidden = false;
  editor.focus();
}

function stopEditing({ keep }) {
  const cell = edited;
  if (!cell) return;
  edited = null;
  if (document.activeElement === editor) grid.focus({ preventScroll: true });
  editor.hidden = true;
  if (keep) setText(cell, editor.value.replace(/\s+/g, " ").trim());
}

/** The text shows at once, while it is being saved. */
function setText(cell, text) {
  if (!cell || text === cell.text || isShifting()) return;
  cell.text = text;
  grid.querySelector(`[data-cell="${cell.row_start},${cell.col_start}"]`)?.replaceChildren(text);
  correct({ op: "edit_text", row: cell.row_start, column: cell.col_start, text });
}

on("failure", () => stopEditing({ keep: true })); // so that it is listed among what was not saved
editor.addEventListener("blur", () => document.hasFocus() && stopEditing({ keep: true }));
editor.addEventListener("keydown", (event) => {
  if (event.isComposing || !["Enter", "Tab", "Escape"].includes(event.key)) return;
  event.preventDefault();
  stopEditing({ keep: event.key !== "Escape" });
  const by = event.shiftKey ? -1 : 1;
  if (event.key === "Enter") step(by, 0);
  if (event.key === "Tab") step(0, by);
});

grid.addEventListener("keydown", (event) => {
  const { key, shiftKey: extend } = event;
  // Windows reports AltGr, which types characters such as €, as Ctrl with Alt.
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  if (event.altKey && !event.ctrlKey) return;
  if (key in STEPS) {
    step(...STEPS[key].map((by) => (isCommand ? by * Number.MAX_SAFE_INTEGER : by)), { extend });
  } else if (key === "Home" || key === "End") {
    const far = key === "Home" ? 0 : Infinity;
    select([isCommand ? far : state.focus[0], far], { extend });
  } else if (isCommand) {
    if (key === "c" && activeCell()) navigator.clipboard?.writeText(activeCell().text);
    return;
  } else if (key === "Enter" || key === "F2") {
    startEditing();
  } else if (key === "Delete" || key === "Backspace") {
    setText(activeCell(), "");
  } else {
    if (key.length === 1 || key === "Process" || key === "Dead") startEditing(""); // the key goes on to the editor
    return;
  }
  event.preventDefault();
});

function selectUnder(event, extend) {
  const cell = cellAround(event.target);
  if (cell) select([cell.row_start, cell.col_start], { extend });
}

grid.addEventListener("mousedown", (event) => selectUnder(event, event.shiftKey));
grid.addEventListener("mouseover", (event) => event.buttons === 1 && selectUnder(event, true));
grid.addEventListener("dblclick", (event) => cellAround(event.target) && startEditing());
addEventListener("beforeunload", (event) => edited && editor.value !== edited.text && event.preventDefault());
