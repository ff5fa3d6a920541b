// The table's cells. Only the rows near the view are elements; a blank of their height stands for the rest.

import { byId, html, setChildren } from "../dom.js";
import { reportLoadFailure } from "./changes.js";
import { CHUNK, chunkOf, covers, meets } from "./rows.js";
import { selectedRange } from "./selection.js";
import { flaggedPlaces, on, state } from "./state.js";
import { columnWidths } from "./widths.js";

const ROW_HEIGHT = 30;
const MOST_PINNED_ROWS = 5;
const PINNED_SHARE = 0.35; // of the view; a taller header scrolls away

const [sheet, grid] = [byId("sheet"), byId("grid")];
const cellOf = new WeakMap();
let bodies = [];
let flagged = new Set();
let pageStarts = new Map();

export const cellAround = (element) => cellOf.get(element.closest("td, th"));

export const activeElement = () => byId("active-cell");

const drawnElements = () => [...grid.querySelectorAll("[data-cell]")];

export const drawnCells = () => drawnElements().map((element) => cellOf.get(element));

const pinnedRows = () => Math.min(state.table.header_rows, MOST_PINNED_ROWS);

const rowsOfChunk = (chunk) => [
  Math.max(chunk * CHUNK, pinnedRows()),
  Math.min((chunk + 1) * CHUNK, state.table.rows),
];

function cellElement(cell, start, end) {
  const place = `${cell.row_start},${cell.col_start}`;
  const isHeader = cell.row_start < state.table.header_rows;
  const isAmount = ["number", "percent", "currency"].includes(cell.kind) || /^[-–—]+$/.test(cell.text);
  const isOverAmounts =
    isHeader && cell.col_end === cell.col_start + 1 && state.table.amount_columns[cell.col_start];
  const element = html(
    isHeader ? "th" : "td",
    {
      "data-cell": place,
      class: [
        (isAmount || isOverAmounts) && "amount",
        flagged.has(place) && "flagged",
        cell.printed !== null && "edited",
      ],
      role: isHeader ? "columnheader" : "gridcell",
      rowspan: Math.min(cell.row_end, end) - Math.max(cell.row_start, start),
      colspan: cell.col_end - cell.col_start,
      dir: "auto",
    },
    cell.row_start >= start && cell.text,
  );
  cellOf.set(element, cell);
  return element;
}

/** A merged cell that reaches out of these rows is cut short. */
function rowElements(cells, start, end) {
  const rows = Array.from({ length: end - start }, (_, offset) => {
    const row = start + offset;
    const page = pageStarts.get(row);
    const number = html(
      "th",
      { class: "number", role: "rowheader" },
      page && html("b", null, `p. ${page}`),
      `${row + 1}`,
    );
    return html("tr", { class: page && "page-start", "aria-rowindex": row + 1 }, number);
  });
  const inRows = cells.filter((cell) => cell.row_start < end && start < cell.row_end);
  for (const cell of inRows.sort((one, other) => one.col_start - other.col_start)) {
    rows[Math.max(cell.row_start - start, 0)].append(cellElement(cell, start, end));
  }
  return rows;
}

function fill(chunk) {
  const cells = state.rows.cellsOf(chunk);
  if (!cells || !bodies[chunk]?.classList.contains("blank")) return;
  setChildren(bodies[chunk], rowElements(cells, ...rowsOfChunk(chunk)));
  bodies[chunk].classList.remove("blank");
}

function empty(body, height) {
  setChildren(
    body,
    html("tr", { style: { height: `${height}px` } }, html("td", { colspan: state.table.columns + 1 })),
  );
  body.classList.add("blank");
  return body;
}

async function onCrossing({ target, isIntersecting }) {
  const chunk = bodies.indexOf(target);
  if (chunk < 0) return;
  if (isIntersecting) {
    state.chunksInView.add(chunk);
    await state.rows.load(chunk).catch(reportLoadFailure);
    if (state.chunksInView.has(chunk)) fill(chunk);
    markSelection();
  } else if (state.chunksInView.delete(chunk) && chunk !== chunkOf(state.focus[0])) {
    empty(target, target.getBoundingClientRect().height);
  }
}

const watcher = new IntersectionObserver((entries) => entries.forEach(onCrossing), {
  root: sheet,
  rootMargin: "600px 0px",
});

function fitColumns() {
  if (!state.table) return;
  const gutter = 20 + 7 * Math.max(`${state.table.rows}`.length, pageStarts.size ? 4 : 2);
  const widths = [gutter, ...columnWidths(state.table.long_texts, grid, sheet.clientWidth - gutter - 1)];
  setChildren(
    grid.querySelector("colgroup"),
    widths.map((width) => html("col", { style: { width: `${width}px` } })),
  );
  grid.style.width = `${widths.reduce((sum, width) => sum + width)}px`;
  const isPinned = grid.tHead.offsetHeight < PINNED_SHARE * sheet.clientHeight;
  grid.classList.toggle("pinned", isPinned);
  sheet.style.scrollPadding = `${isPinned ? grid.tHead.offsetHeight : 0}px 0 0 ${gutter}px`;
}

function draw({ isAnother }) {
  const { table, rows, chunksInView } = state;
  const heights = isAnother ? [] : bodies.map((body) => body.getBoundingClientRect().height);
  const { scrollLeft, scrollTop } = sheet;
  watcher.disconnect();
  grid.hidden = !table;
  if (!table) return;
  if (isAnother) chunksInView.clear();
  flagged = new Set(flaggedPlaces().map(String));
  pageStarts = new Map(table.panels.slice(1).map((panel) => [panel.first_row, panel.page]));
  bodies = Array.from({ length: chunkOf(table.rows - 1) + 1 }, (_, chunk) => {
    const [start, end] = rowsOfChunk(chunk);
    return empty(html("tbody"), heights[chunk] ?? (end - start) * ROW_HEIGHT);
  });
  const head = html("thead", null, rowElements(rows.cellsOf(0), 0, pinnedRows()));
  setChildren(grid, html("colgroup"), head, bodies);
  grid.setAttribute("aria-rowcount", table.rows);
  [chunkOf(state.focus[0]), ...chunksInView].forEach(fill);
  bodies.forEach((body) => watcher.observe(body));
  fitColumns();
  sheet.scrollTo(isAnother ? { left: 0, top: 0 } : { left: scrollLeft, top: scrollTop });
  if (isAnother) revealSelection({ isAnother });
  else markSelection();
}

function markSelection() {
  const range = selectedRange();
  const elements = drawnElements();
  activeElement()?.removeAttribute("id");
  for (const element of elements) element.ariaSelected = meets(cellOf.get(element), range);
  elements.find((element) => covers(cellOf.get(element), state.focus))?.setAttribute("id", "active-cell");
  grid.setAttribute("aria-activedescendant", "active-cell");
}

function revealSelection({ isAnother }) {
  fill(chunkOf(state.focus[0]));
  markSelection();
  const element = activeElement();
  const { top, bottom } = element.getBoundingClientRect();
  const view = sheet.getBoundingClientRect();
  const isFar = isAnother || bottom < view.top - ROW_HEIGHT || top > view.bottom + ROW_HEIGHT;
  element.scrollIntoView({ block: isFar ? "center" : "nearest", inline: "nearest" });
}

on("table", draw);
on("selection", revealSelection);
new ResizeObserver(() => requestAnimationFrame(fitColumns)).observe(sheet);
