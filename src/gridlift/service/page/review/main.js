// The review page. Each of its parts sets itself up when it is imported.

import { get, unlock } from "../api.js";
import { byId } from "../dom.js";
import "./about.js";
import { load, reportLoadFailure } from "./changes.js";
import "./editing.js";
import "./marks.js";
import "./controls.js";
import "./downloads.js";
import { showPages } from "./pages.js";
import { documentPath, state } from "./state.js";
import { inListOrder } from "./table-list.js";

const POLL_MILLISECONDS = 500;

async function start() {
  const entry = await get(`${documentPath}?result=false`);
  byId("name").textContent = entry.name;
  document.title = `${entry.name} · gridlift`;
  if (entry.locked && (await unlock(entry))) return start();
  if (entry.status === "failed") throw new Error(entry.error);
  if (entry.status !== "done") {
    byId("saving").textContent = "Reading…";
    return setTimeout(start, POLL_MILLISECONDS);
  }
  showPages(await get(`${documentPath}/pages`));
  await load(() => state.tables[location.hash.slice(1) - 1] ?? inListOrder()[0]);
  byId("grid").focus({ preventScroll: true });
}

addEventListener("unhandledrejection", ({ reason }) => reportLoadFailure(reason));
start();
