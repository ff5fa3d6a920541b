// Opening tables and saving corrections. They run one after another, so that no one has to wait to go on typing.

import { get, post, request } from "../api.js";
import { clearToasts, showError, toast } from "../dialogs.js";
import { byId } from "../dom.js";
import { Rows, chunkOf } from "./rows.js";
import { withinTable } from "./selection.js";
import { documentPath, emit, numberOf, state, tablePath } from "./state.js";

const CONFLICT = 409;

let queue = Promise.resolve();
const waiting = new Set();
const unsaved = () => [...waiting].filter((job) => job.saves);

/** While rows may be about to shift, or another table to open, what is on screen is no place to aim at. */
export const isShifting = () => [...waiting].some((job) => !job.isTyping);

export const settled = () => queue;

export const open = (pick, place) => enqueue({ run: () => show(pick(), { place, isAnother: true }) });

export const load = (pick) => enqueue({ run: () => reload(pick, { isAnother: true }) });

/** `next` picks the table to show afterwards, given those that the correction made. */
export function correct(change, next) {
  if (isShifting()) return;
  const send = () => post(`${tablePath()}/corrections`, change);
  const isTyping = change.op === "edit_text";
  return enqueue({
    saves: true,
    isTyping,
    typed: change.text,
    run: async () => showOutcome(await send(), next),
  });
}

export function extract(regions, replaces) {
  const send = () => post(`${documentPath}/tables`, { regions, replaces });
  return enqueue({ saves: true, run: async () => showOutcome(await send(), ([first]) => first) });
}

/** By default, the open table's last correction. */
export function undo(correction) {
  async function run() {
    const id = correction ?? state.table.correction;
    if (!id) return;
    const [first] = await (await request(`${documentPath}/corrections/${id}`, { method: "DELETE" })).json();
    await reload(first ? () => first : neighbour(), { isAnother: !first || Boolean(correction) });
  }
  return enqueue({ saves: true, run });
}

async function showOutcome({ correction, tables }, next) {
  const pick = tables.length ? () => (next ? next(tables) : tables[0]) : neighbour();
  await reload(pick, { isAnother: Boolean(next) || !tables.length });
  if (!tables.length) toast("table removed", { action: { label: "Undo", run: () => undo(correction) } });
}

/** Picks whichever table has come to stand where the open one stands now. */
function neighbour() {
  const number = state.table ? numberOf(state.table) : 1;
  return () => state.tables[number - 1] ?? state.tables.at(-1);
}

async function reload(pick, options) {
  state.tables = await get(`${documentPath}/tables`);
  await show(pick(), options);
}

/** All that is in view is fetched first, so that nothing flickers. */
async function show(entry, { place, isAnother }) {
  const table = entry ? await get(tablePath(entry)) : null;
  const rows = table && new Rows(tablePath(table));
  const start = place ?? table?.findings.find((finding) => finding.cells.length)?.cells[0] ?? [0, 0];
  const wanted = isAnother ? [chunkOf(start[0])] : [chunkOf(state.focus[0]), ...state.chunksInView];
  if (table) await Promise.all([0, ...wanted].map((chunk) => rows.load(chunk)));
  Object.assign(state, { table, rows });
  if (table) {
    state.focus = withinTable(isAnother ? start : state.focus);
    state.anchor = state.focus;
  }
  history.replaceState(null, "", table ? `#${numberOf(table)}` : "#");
  emit("table", { isAnother, isPlaced: Boolean(place) });
}

function enqueue(job) {
  waiting.add(job);
  if (job.saves) clearToasts();
  showSaving();
  queue = queue.then(async () => {
    if (!waiting.has(job)) return;
    await job.run().catch((error) => recover(job, error));
    waiting.delete(job);
    showSaving();
  });
  return queue;
}

/** What was waiting was meant for a table that is no longer there as it was. */
async function recover(failed, error) {
  emit("failure");
  const typed = unsaved().flatMap((job) => (job.typed ? [`“${job.typed}”`] : []));
  const cause =
    error.status === CONFLICT ? "someone else has changed this table; this is their version" : error.message;
  waiting.clear();
  waiting.add(Object.assign(failed, { isTyping: false }));
  await reload(neighbour(), {}).catch(() => null);
  showError(new Error(typed.length ? `${cause}. Not saved: ${typed.join(", ")}` : cause));
}

function showSaving() {
  byId("saving").textContent = unsaved().length ? "Saving…" : "";
  document.body.setAttribute("aria-busy", waiting.size > 0);
}

export function reportLoadFailure(error) {
  if (error.status !== CONFLICT) showError(error);
  else if (!waiting.size) enqueue({ run: () => Promise.reject(error) });
}

addEventListener("beforeunload", (event) => unsaved().length && event.preventDefault());
