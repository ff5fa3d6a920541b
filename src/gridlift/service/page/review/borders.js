// The Columns and Rows tools: moving, adding and removing borders on the page.

import { byId, html, svg } from "../dom.js";
import { asRect, boxOfPanel, clamp } from "./boxes.js";
import { correct } from "./changes.js";
import { ARROWS, drag } from "./dragging.js";
import { panelsOn, revealActiveCell } from "./marks.js";
import { addLayer } from "./pages.js";
import { activeCell, on, panelOf, state } from "./state.js";

const CLEARANCE = 1; // points between a border and its neighbour
const KNOB = 8; // pixels
const AXES = {
  columns: { axis: "column", along: 0, bordersOf: (panel) => panel.column_borders },
  rows: { axis: "row", along: 1, bordersOf: (panel) => panel.row_borders },
};

const everyPage = html("input", { type: "checkbox" });

const handleAt = (panel, index) => byId(`border-${panel.first_row}-${index}`);

/** A line across the panel with its origin at its top or left end, so that `place` can move it. */
function line(panel, along, attributes) {
  const { width, height } = asRect(boxOfPanel(panel));
  return svg("path", { d: along ? `M0 0H${width}` : `M0 0V${height}`, ...attributes });
}

function place(element, panel, along, position) {
  element.setAttribute("transform", `translate(${boxOfPanel(panel).slice(0, 2).with(along, position)})`);
  return element;
}

const add = (panel, axis, position) => correct({ op: "add_border", axis, position, row: panel.first_row });

function field(page, panel, { axis, along }) {
  const ghost = line(panel, along, { class: "ghost" });
  const area = svg("rect", {
    class: "field",
    ...asRect(boxOfPanel(panel)),
    onpointermove: (event) => place(ghost, panel, along, page.pointOf(event)[along]),
    onclick: (event) => add(panel, axis, page.pointOf(event)[along]),
  });
  return [area, ghost];
}

function handle(page, panel, { axis, along, bordersOf }, index) {
  const borders = bordersOf(panel);
  const inTable = index + (along ? panel.first_row : 0);
  const isInner = index > 0 && index < borders.length - 1;
  const isRemovable = isInner || (index === 0 && inTable > 0); // the last is a page break within a row
  let position = borders[index];

  function slide(to) {
    if (isInner) position = clamp(to, borders[index - 1] + CLEARANCE, borders[index + 1] - CLEARANCE);
    place(element, panel, along, position);
  }
  function commit() {
    const change = { axis, index: inTable, position, row: panel.first_row, every_page: everyPage.checked };
    if (position !== borders[index]) correct({ op: "move_border", ...change });
  }
  const remove = () => isRemovable && correct({ op: "remove_border", axis, index: inTable });

  function onkeydown(event) {
    const arrow = ARROWS[event.key];
    if (arrow?.[along]) slide(position + arrow[along] * (event.shiftKey ? 10 : 1));
    else if (arrow) handleAt(panel, index + arrow[1 - along])?.focus();
    else if (event.key === "Enter") commit();
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (event.key === "+") add(panel, axis, (borders[index] + (borders[index - 1] ?? borders[1])) / 2);
    else return;
    event.preventDefault();
  }

  const size = KNOB * page.pixel;
  const knob = svg(
    "g",
    {
      class: "knob",
      transform: `translate(${[0, 0].with(1 - along, -0.8 * size)}) scale(${size})`,
      onclick: remove,
    },
    svg("title", null, "Remove this border"),
    svg("circle", { r: 1 }),
    svg("path", { d: "M-.4-.4L.4 .4M.4-.4L-.4 .4" }),
  );
  const onpointerdown = async (event) =>
    (await drag(event, page, (point) => slide(point[along]))) && commit();
  const element = svg(
    "g",
    {
      id: `border-${panel.first_row}-${index}`,
      class: ["border", axis, !isInner && "outer"],
      role: "separator",
      "aria-label": `Border before ${axis} ${inTable + 1}`,
      tabindex: -1,
      onkeydown,
      onblur: () => slide(borders[index]),
    },
    line(panel, along, { class: "grip", onpointerdown }),
    line(panel, along, { class: "line" }),
    isRemovable && knob,
  );
  return place(element, panel, along, position);
}

const paint = addLayer((page) => {
  const tool = AXES[state.tool];
  const panels = tool ? panelsOn(page) : [];
  return panels.map((panel) => [
    field(page, panel, tool),
    tool.bordersOf(panel).map((_, index) => handle(page, panel, tool, index)),
  ]);
});

export function bordersHint() {
  const keys = state.tool === "columns" ? "↑↓ choose, ←→ move" : "←→ choose, ↑↓ move";
  const isLong = state.tool === "columns" && state.table?.panels.length > 1;
  return [
    html(
      "span",
      null,
      "Drag a border to move it, click to add one, × to remove.",
      html("small", null, `${keys}, Enter, +, Delete`),
    ),
    isLong && html("label", null, everyPage, "Move on every page"),
  ];
}

on("table", () => {
  const focused = document.activeElement.closest(".border")?.id;
  paint();
  if (focused) (byId(focused) ?? byId("pages").querySelector(".border"))?.focus({ preventScroll: true });
});

on("tool", () => {
  paint();
  const cell = activeCell();
  if (!cell || !AXES[state.tool]) return;
  revealActiveCell();
  const panel = panelOf(cell.row_start);
  handleAt(panel, state.tool === "rows" ? cell.row_end - panel.first_row : cell.col_end)?.focus({
    preventScroll: true,
  });
});
