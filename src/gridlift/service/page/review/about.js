// What stands around the grid: the table's caption and findings, its footnotes, and facts about the selected cell.

import { byId, capitalised, counted, html, icon, setChildren } from "../dom.js";
import { correct } from "./changes.js";
import { covers } from "./rows.js";
import { select } from "./selection.js";
import { activeCell, numberOf, on, setTool, state } from "./state.js";
import { pagesOf } from "./table-list.js";

const REMEDIES = {
  unassigned_words: ["Take them in", () => correct({ op: "take_in_words" })],
  row_left_out: ["Adjust the region", () => setTool("region")],
};

/** The first of the places that comes after the selection; or, at the end, the first again. */
export function goToNext(places) {
  const [row, column] = state.focus;
  const sorted = places.toSorted((one, other) => one[0] - other[0] || one[1] - other[1]);
  select(sorted.find(([r, c]) => r > row || (r === row && c > column)) ?? sorted[0]);
  byId("grid").focus({ preventScroll: true });
}

/** One fault often shows in every column, so findings of a kind share a line. */
function findingItem(findings) {
  const cells = findings.flatMap((finding) => finding.cells);
  const [{ kind, message }] = findings;
  const button = (label, onclick) => html("button", { class: "link", onclick }, label);
  const action = REMEDIES[kind]
    ? button(...REMEDIES[kind])
    : cells.length > 0 &&
      button(cells.length > 1 ? `Go through ${cells.length} cells` : "Show", () => goToNext(cells));
  return html("li", null, icon("flag"), html("span", null, capitalised(message)), action);
}

function heading(table) {
  const size = `${counted(table.rows, "row")} × ${counted(table.columns, "column")}`;
  const standing = table.approved ? "Approved" : table.corrected && "Corrected";
  return [
    html(
      "h2",
      null,
      html("span", { dir: "auto" }, table.caption ?? `Table ${numberOf(table)}`),
      standing && html("span", { class: ["badge", table.approved && "approved"] }, standing),
    ),
    html("p", null, [capitalised(pagesOf(table)), size, table.scale].filter(Boolean).join(" · ")),
    table.findings.length > 0 &&
      html(
        "ul",
        { class: table.approved && "settled" },
        [
          ...Map.groupBy(table.findings, ({ kind, message, cells }) =>
            cells.length ? kind : message,
          ).values(),
        ].map(findingItem),
      ),
  ];
}

const NO_TABLES = [
  html("h2", null, "No tables here"),
  html("p", null, "If one was missed, choose Region and drag a box around it on the page."),
];

function cellFacts(cell) {
  const finding = state.table.findings.find(({ cells }) => cells.some((place) => covers(cell, place)));
  const isAmbiguous = cell.value === null && !["text", "empty"].includes(cell.kind);
  return [
    html("strong", null, `Row ${cell.row_start + 1}, column ${cell.col_start + 1}`),
    html(
      "span",
      null,
      capitalised(cell.kind),
      cell.value && html("code", null, cell.value),
      isAmbiguous && ", unread",
    ),
    cell.printed !== null &&
      html("span", null, `Edited; the page says ${cell.printed ? `“${cell.printed}”` : "nothing"}`),
    finding && html("span", { class: "warning", title: finding.message }, capitalised(finding.message)),
  ];
}

on("table", () => {
  setChildren(byId("about"), state.table ? heading(state.table) : NO_TABLES);
  setChildren(
    byId("footnotes"),
    state.table?.footnotes.map((note) => html("p", { dir: "auto" }, note)),
  );
});

on("table selection", () => setChildren(byId("cell-facts"), activeCell() && cellFacts(activeCell())));
