// The link between page and table: the selected cells' words light up, and a click on the page selects a cell.

import { get } from "../api.js";
import { byId, svg } from "../dom.js";
import { asRect, boxOfPanel, holds, turned } from "./boxes.js";
import { open } from "./changes.js";
import { frameTable } from "./panes.js";
import { drawnCells } from "./grid.js";
import { addLayer, pageAround, pageNumbered, reveal, turnWithTable } from "./pages.js";
import { meets } from "./rows.js";
import { select, selectedRange } from "./selection.js";
import { activeCell, flaggedPlaces, numberOf, on, state, tablePath } from "./state.js";

export const panelsOn = (page) => state.table?.panels.filter((panel) => panel.page === page.number) ?? [];

const onPage = (page, things) => things.filter((thing) => thing.page === page.number);

const padded = (box, by = 0.8) => box.map((edge, side) => (side < 2 ? edge - by : edge + by));

/** The right and lower side of each slot, unless a merged cell goes on beyond it. */
function rulesOf({ column_borders: xs, row_borders: ys, spans }) {
  const sides = ys
    .slice(1)
    .map((_, row) => xs.slice(1).map((_, column) => ({ row, column, right: true, lower: true })));
  for (const [top, bottom, left, right] of spans) {
    for (const side of sides.slice(top, bottom).flatMap((row) => row.slice(left, right))) {
      Object.assign(side, { right: side.column === right - 1, lower: side.row === bottom - 1 });
    }
  }
  const path = ({ row, column, right, lower }) =>
    `M${xs[column + 1]} ${ys[row]}${right ? "L" : "M"}${xs[column + 1]} ${ys[row + 1]}${lower ? `H${xs[column]}` : ""}`;
  return sides.flat().map(path).join("");
}

function flaggedBoxes({ column_borders: xs, row_borders: ys, first_row, spans }) {
  return flaggedPlaces()
    .map(([row, column]) => [row - first_row, column])
    .filter(([row]) => row >= 0 && row < ys.length - 1)
    .map(
      ([row, column]) =>
        spans.find((span) => span[0] === row && span[2] === column) ?? [row, row + 1, column, column + 1],
    )
    .map(([top, bottom, left, right]) => [xs[left], ys[top], xs[right], ys[bottom]]);
}

const paintTables = addLayer((page) => [
  state.tables
    .filter((table) => table.id !== state.table?.id)
    .map((table) =>
      onPage(page, table.regions).map(({ box }) =>
        svg("rect", { class: "other-table", ...asRect(page.fromFile(padded(box, 4))) }),
      ),
    ),
  panelsOn(page).map((panel) => [
    svg("path", { class: "rules", d: rulesOf(panel) }),
    svg("rect", { class: "own-table", ...asRect(boxOfPanel(panel)) }),
    flaggedBoxes(panel).map((box) => svg("rect", { class: "doubtful", ...asRect(box) })),
  ]),
  onPage(page, state.table?.unassigned_words ?? []).map(({ box }) =>
    page.rect(padded(box), { class: "unassigned" }),
  ),
]);

const paintSelection = addLayer((page) => {
  if (!state.table) return [];
  const range = selectedRange();
  return drawnCells()
    .filter((cell) => meets(cell, range))
    .map((cell) => [
      state.tool === "select" && cell.page === page.number && page.rect(cell.box, { class: "lit-cell" }),
      onPage(page, cell.words).map(({ box }) => page.rect(padded(box), { class: "lit-word" })),
    ]);
});

export function revealActiveCell() {
  const cell = activeCell();
  const page = pageNumbered(cell.page);
  reveal(page, turned(cell.box, page.turns));
}

on("table", ({ isAnother, isPlaced }) => {
  turnWithTable();
  if (state.table && isAnother && !isPlaced) {
    frameTable();
    revealActiveCell();
  }
  paintTables();
});

on("selection", ({ from }) => from !== "page" && revealActiveCell());
on("table selection tool", paintSelection);

byId("pages").addEventListener("click", async (event) => {
  const page = pageAround(event.target);
  if (!page || state.tool !== "select") return;
  const point = page.pointOf(event);
  const [x, y] = page.toFile([...point, ...point]);
  const isUnder = (table) => onPage(page, table.regions).some(({ box }) => holds(padded(box, 4), [x, y]));
  const table = [state.table, ...state.tables].filter(Boolean).find(isUnder) ?? state.table;
  const place = table && (await get(`${tablePath(table)}/place?page=${page.number}&x=${x}&y=${y}`));
  if (!place) return;
  const number = numberOf(table);
  if (table.id === state.table.id) await select(place, { extend: event.shiftKey, from: "page" });
  else await open(() => state.tables[number - 1], place);
  byId("grid").focus({ preventScroll: true });
});
