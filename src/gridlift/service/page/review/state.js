// What is being looked at. Each part of the page listens for the changes that concern it.

const listeners = new EventTarget();

export const documentPath = `documents/${encodeURIComponent(new URLSearchParams(location.search).get("document"))}`;

export const state = {
  tables: [], // all of the document's, in reading order
  table: null, // the open one, in full
  rows: null,
  chunksInView: new Set(),
  anchor: [0, 0], // the selection reaches from here to `focus`
  focus: [0, 0],
  tool: "select",
};

export const tablePath = (table = state.table) => `${documentPath}/tables/${table.id}`;

export const numberOf = (table) => state.tables.findIndex((other) => other.id === table.id) + 1;

export const activeCell = () => state.rows?.at(state.focus);

export const flaggedPlaces = () =>
  state.table.approved ? [] : state.table.findings.flatMap((finding) => finding.cells);

export const panelOf = (row) => state.table.panels.findLast((panel) => panel.first_row <= row);

/** The events are "table", "selection", "tool", "draft" (of a region) and "failure" (of a correction). */
export function on(types, listener) {
  for (const type of types.split(" "))
    listeners.addEventListener(type, ({ detail }) => listener(detail ?? {}));
}

export function emit(type, detail) {
  listeners.dispatchEvent(new CustomEvent(type, { detail }));
}

export function setTool(tool) {
  state.tool = tool;
  emit("tool");
}
