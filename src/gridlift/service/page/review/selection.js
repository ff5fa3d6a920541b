// The selected cells.

import { clamp } from "./boxes.js";
import { chunkOf } from "./rows.js";
import { activeCell, emit, state } from "./state.js";

export const withinTable = ([row, column]) => [
  clamp(row, 0, state.table.rows - 1),
  clamp(column, 0, state.table.columns - 1),
];

/** `from` is "page" when the person is already looking at the spot there. */
export async function select(place, { extend = false, from } = {}) {
  const focus = (state.focus = withinTable(place));
  if (!extend) state.anchor = focus;
  if (!activeCell()) await state.rows.load(chunkOf(focus[0]));
  if (state.focus === focus) emit("selection", { from });
}

/** A merged cell is left in one step. */
export function step(down, across, options) {
  const [row, column] = state.focus;
  const cell = activeCell() ?? { row_start: row, row_end: row + 1, col_start: column, col_end: column + 1 };
  const beyond = (at, by, start, end) => (by > 0 ? end - 1 + by : by < 0 ? start + by : at);
  const place = [
    beyond(row, down, cell.row_start, cell.row_end),
    beyond(column, across, cell.col_start, cell.col_end),
  ];
  return select(place, options);
}

export function selectedRange() {
  const [rows, columns] = [0, 1].map((axis) => [state.anchor[axis], state.focus[axis]].sort((a, b) => a - b));
  return { row_start: rows[0], row_end: rows[1] + 1, col_start: columns[0], col_end: columns[1] + 1 };
}
