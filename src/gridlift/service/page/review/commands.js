// Everything that a button or a shortcut can do.

import { goToNext } from "./about.js";
import { correct, open, undo } from "./changes.js";
import { zoomBy } from "./pages.js";
import { toggleStacking } from "./panes.js";
import { selectedRange } from "./selection.js";
import { activeCell, flaggedPlaces, numberOf, setTool, state } from "./state.js";
import { inListOrder } from "./table-list.js";

const ZOOM_STEP = 1.25;

const placeOf = (cell) => ({ row: cell.row_start, column: cell.col_start });
const isMerged = (cell) => cell.row_end - cell.row_start > 1 || cell.col_end - cell.col_start > 1;
const following = () => state.tables[numberOf(state.table)];

function openBeside(by) {
  open(() => {
    const tables = inListOrder();
    return tables.at((tables.findIndex((table) => table.id === state.table.id) + by) % tables.length);
  });
}

/** The next table to check; or else the next that is not approved. */
function afterApproving([approved]) {
  const at = numberOf(approved);
  const others = [...state.tables.slice(at), ...state.tables.slice(0, at - 1)];
  return others.find((table) => table.needs_review) ?? others.find((table) => !table.approved) ?? approved;
}

function setHeader() {
  const { row_start, row_end } = activeCell();
  const count = Math.max(row_end, selectedRange().row_end);
  correct({ op: "set_header_rows", count: count === state.table.header_rows ? row_start : count });
}

const tool = (name, label, keys, about) => ({
  label,
  about,
  keys,
  icon: name,
  isOn: () => state.tool === name,
  run: () => setTool(name),
});

// `when` is given the selected cell; a command that has it needs an open table.
export const COMMANDS = {
  approve: {
    label: "Approve",
    about: "Approve this table and go to the next",
    icon: "check",
    keys: "Ctrl+Enter",
    when: () => !state.table.approved,
    run: () => correct({ op: "approve" }, afterApproving),
  },
  undo: {
    label: "Undo",
    about: "Undo this table’s last correction",
    icon: "undo",
    keys: "Ctrl+Z",
    when: () => state.table.correction !== null,
    run: () => undo(),
  },
  nextFlag: {
    label: "Next flagged cell",
    keys: "F8",
    when: () => flaggedPlaces().length > 0,
    run: () => goToNext(flaggedPlaces()),
  },
  next: { label: "Next table", keys: "Alt+N", when: () => true, run: () => openBeside(1) },
  previous: { label: "Previous table", keys: "Alt+P", when: () => true, run: () => openBeside(-1) },
  merge: {
    label: "Merge",
    about: "Merge the selected cells",
    icon: "merge",
    keys: "Alt+M",
    when: (cell) => state.rows.at(state.anchor) !== cell,
    run: () => correct({ op: "merge_cells", ...selectedRange() }),
  },
  split: {
    label: "Split",
    about: "Split a merged cell",
    icon: "split",
    keys: "Alt+S",
    when: isMerged,
    run: () => correct({ op: "split_cell", ...placeOf(activeCell()) }),
  },
  header: {
    label: "Header",
    about: "End the header at this row, or take its last row out",
    icon: "header",
    keys: "Alt+H",
    when: () => true,
    run: setHeader,
  },
  joinRow: {
    label: "Join this row to the one above",
    keys: "Alt+U",
    when: (cell) => cell.row_start > 0,
    run: () => correct({ op: "remove_border", axis: "row", index: activeCell().row_start }),
  },
  restore: {
    label: "Restore the page’s text",
    keys: "Alt+T",
    when: (cell) => cell.printed !== null,
    run: () => correct({ op: "edit_text", ...placeOf(activeCell()), text: null }),
  },
  join: {
    label: "Join the next table to this one",
    keys: "Alt+J",
    when: () => Boolean(following()),
    run: () => correct({ op: "join", lower: following().id }),
  },
  separate: {
    label: "Start a new table at this row",
    keys: "Alt+K",
    when: (cell) => cell.row_start > 0,
    run: () => correct({ op: "separate", row: activeCell().row_start }),
  },
  remove: {
    label: "Remove: this is no table",
    keys: "Alt+X",
    when: () => true,
    run: () => correct({ op: "remove" }),
  },
  select: tool("select", "Select", "Escape", "Go back to selecting cells"),
  columns: tool("columns", "Columns", "Alt+C", "Move, add and remove column borders"),
  rows: tool("rows", "Rows", "Alt+R", "Move, add and remove row borders"),
  region: tool("region", "Region", "Alt+G", "Adjust or draw a table’s region"),
  stack: {
    label: "Page above or beside the table",
    icon: "stack",
    keys: "Alt+L",
    when: () => true,
    run: toggleStacking,
  },
  zoomIn: { label: "Zoom in", icon: "plus", keys: "Alt+I", run: () => zoomBy(ZOOM_STEP) },
  zoomOut: { label: "Zoom out", icon: "minus", keys: "Alt+O", run: () => zoomBy(1 / ZOOM_STEP) },
};
