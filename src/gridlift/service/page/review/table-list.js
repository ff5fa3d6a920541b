// The document's tables, those to check first.

import { byId, capitalised, html, icon, setChildren } from "../dom.js";
import { open } from "./changes.js";
import { numberOf, on, state } from "./state.js";

const GROUPS = [
  { title: "To check", kind: "flagged", mark: "flag", has: (table) => table.needs_review },
  { title: "Not flagged", has: (table) => !table.needs_review && !table.approved },
  { title: "Approved", kind: "approved", mark: "check", has: (table) => table.approved },
];

export const inListOrder = () => GROUPS.flatMap((group) => state.tables.filter(group.has));

export function pagesOf({ regions }) {
  const [first, last] = [regions[0].page, regions.at(-1).page];
  return first === last ? `page ${first}` : `pages ${first}–${last}`;
}

function item(table, { kind, mark }) {
  const number = numberOf(table);
  const onclick = () =>
    open(() => state.tables[number - 1]).then(() => byId("grid").focus({ preventScroll: true }));
  const isOpen = table.id === state.table?.id;
  return html(
    "button",
    { class: kind, "aria-current": isOpen && "true", tabindex: isOpen ? 0 : -1, onclick },
    html(
      "span",
      { class: "title" },
      mark && icon(mark),
      html("span", { dir: "auto", title: table.label }, table.label),
    ),
    html("small", null, `No. ${number} · ${pagesOf(table)}`),
    table.needs_review && html("span", { class: "reason" }, capitalised(table.reason ?? "low confidence")),
  );
}

function group(description) {
  const tables = state.tables.filter(description.has);
  const title = html("h2", null, description.title, html("span", null, `${tables.length}`));
  return tables.length > 0 && [title, tables.map((table) => item(table, description))];
}

on("table", () => {
  setChildren(byId("tables"), GROUPS.map(group));
  byId("tables").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
});

byId("tables").addEventListener("keydown", (event) => {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  const items = [...byId("tables").querySelectorAll("button")];
  items[items.indexOf(event.target) + by]?.focus();
  event.preventDefault();
});
