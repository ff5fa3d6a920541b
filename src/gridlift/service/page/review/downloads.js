// The Download menu.

import { download } from "../api.js";
import { byId, html, setChildren } from "../dom.js";
import { settled } from "./changes.js";
import { documentPath, on, state, tablePath } from "./state.js";

const FORMATS = { xlsx: "Excel", csv: "CSV", json: "JSON", html: "HTML", markdown: "Markdown" };

/** The path is worked out once all is saved, since each correction gives the table a new id. */
const item = (label, path) =>
  html("button", { onclick: () => settled().then(() => download(path())) }, label);

const group = (title, ...items) =>
  html("div", { role: "group", "aria-label": title }, html("h2", null, title), items);

const formats = (query) =>
  Object.entries(FORMATS).map(([format, name]) =>
    item(name, () => `${documentPath}/exports/${format}${query()}`),
  );

on("table", () =>
  setChildren(
    byId("downloads"),
    state.table &&
      group(
        "This table",
        formats(() => `?table=${state.table.id}`),
        item("As a template", () => `${tablePath()}/template`),
      ),
    group(
      "All tables",
      formats(() => ""),
      item("JSON, uncorrected", () => `${documentPath}/exports/json?original=true`),
    ),
  ),
);
