// The front page: uploads, and the list of documents.

import { download, get, request, unlock } from "./api.js";
import { ask, showError } from "./dialogs.js";
import { byId, capitalised, counted, html, icon, setChildren } from "./dom.js";

const BATCH = 100;
const POLL_MILLISECONDS = 500;

let batches = 1;
let shown = "";
let timer = null;
let awaited = null; // a file uploaded by itself opens as soon as it is read

const isPending = ({ status }) => status === "queued" || status === "running";
const addressOf = ({ id }) => `review?document=${id}`;

async function refresh() {
  const offsets = Array.from({ length: batches }, (_, batch) => batch * BATCH);
  const documents = (
    await Promise.all(offsets.map((at) => get(`documents?limit=${BATCH}&offset=${at}`)))
  ).flat();
  clearTimeout(timer);
  if (documents.some(isPending)) timer = setTimeout(refresh, POLL_MILLISECONDS);
  if (shown !== JSON.stringify(documents)) show(documents);
  const own = documents.find((entry) => entry.id === awaited && !isPending(entry));
  if (!own) return;
  awaited = null;
  if (own.status === "done") location.assign(addressOf(own));
  else if (own.locked) await unlockAndOpen(own);
}

function show(documents) {
  shown = JSON.stringify(documents);
  setChildren(byId("documents"), documents.map(row));
  byId("library").hidden = !documents.length;
  byId("older").hidden = documents.length < batches * BATCH;
  byId("labels").hidden = !documents.some((entry) => entry.approved);
}

function row(entry) {
  const name = html(
    entry.status === "done" ? "a" : "span",
    { class: "name", href: addressOf(entry) },
    entry.name,
  );
  const when = new Date(entry.created).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = entry.status === "done" ? `${counted(entry.tables, "table")} · ${when}` : when;
  const removal = { class: "quiet bare", "aria-label": `Delete ${entry.name}`, onclick: () => remove(entry) };
  return html(
    "li",
    null,
    html(
      "div",
      null,
      name,
      html("small", null, entry.error && !entry.locked ? capitalised(entry.error) : facts),
    ),
    standing(entry),
    html("button", removal, icon("trash")),
  );
}

function standing(entry) {
  const badge = (kind, text) => html("span", { class: ["badge", kind] }, text);
  if (entry.progress?.pages) {
    return html("progress", {
      max: entry.progress.pages,
      value: entry.progress.pages_done,
      "aria-label": "Read",
    });
  }
  if (isPending(entry)) return badge(null, entry.status === "queued" ? "Waiting" : "Reading");
  if (entry.status === "failed") {
    return entry.locked
      ? html("button", { onclick: () => unlockAndOpen(entry) }, "Unlock")
      : badge("bad", "Failed");
  }
  if (entry.to_review) return badge("flagged", `${entry.to_review} to check`);
  if (!entry.tables) return badge(null, "No tables");
  return entry.approved === entry.tables ? badge("approved", "Approved") : badge(null, "Nothing flagged");
}

async function unlockAndOpen(entry) {
  if (await unlock(entry)) awaited = entry.id;
  await refresh();
}

async function remove({ id, name }) {
  const body = `${name} and its corrections will be gone for good.`;
  if (!(await ask({ title: "Delete this document?", body, confirm: "Delete" }))) return;
  await request(`documents/${id}`, { method: "DELETE" });
  await refresh();
}

async function upload(files) {
  const options = [...new FormData(byId("options"))].filter(([, value]) => value.size ?? value.length);
  for (const file of files) {
    const body = new FormData();
    for (const [name, value] of [...options, ["file", file]]) body.append(name, value);
    document.body.setAttribute("aria-busy", "true");
    try {
      const { id } = await (await request("documents", { method: "POST", body })).json();
      awaited = files.length === 1 ? id : null;
    } catch (error) {
      showError(new Error(`${file.name}: ${error.message}`));
    }
    document.body.removeAttribute("aria-busy");
    await refresh();
  }
}

byId("files").addEventListener("change", ({ target }) => {
  upload([...target.files]);
  target.value = "";
});
byId("labels").addEventListener("click", () => download("labels"));
byId("older").addEventListener("click", () => {
  batches += 1;
  refresh();
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (event.target.name === "template") return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") upload([...event.dataTransfer.files]);
  });
}
addEventListener("unhandledrejection", ({ reason }) => showError(reason));
addEventListener("pageshow", refresh);
