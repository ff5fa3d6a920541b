// The Region tool: adjusting where the open table is, or drawing a new one, and extracting it.

import { ask } from "../dialogs.js";
import { byId, html, svg } from "../dom.js";
import { area, asRect, clamp, ordered, shared } from "./boxes.js";
import { extract } from "./changes.js";
import { ARROWS, drag } from "./dragging.js";
import { addLayer, pageAround, pageInView } from "./pages.js";
import { emit, on, setTool, state } from "./state.js";

const GRIP = 4.5; // pixels
const KEY_STEP = 4; // points
const GRIPS = { nw: [0, 1], n: [1], ne: [2, 1], e: [2], se: [2, 3], s: [3], sw: [0, 3], w: [0] }; // the edges moved

// The box being drawn, in the frame in which its page is shown; `index` says which region it is to replace.
let draft = null;

function setDraft(next) {
  const isNews = Boolean(next) !== Boolean(draft) || next?.index !== draft?.index;
  draft = next;
  paint();
  if (isNews) emit("draft");
}

function regionsOn(page) {
  const own = (state.table?.regions ?? []).map(({ page: number, box }, index) => ({ number, index, box }));
  const others = own.filter(({ number, index }) => number === page.number && index !== draft?.index);
  const shown = others.map(({ index, box }) => ({ page, index, box: page.fromFile(box) }));
  return draft?.page === page ? [...shown, draft] : shown;
}

function withEdges(region, edges, point) {
  const { box } = region.page;
  const edge = (side) => clamp(point[side % 2], box[side % 2], box[2 + (side % 2)]);
  return {
    ...region,
    box: ordered(region.box.map((old, side) => (edges.includes(side) ? edge(side) : old))),
  };
}

function resize(event, region, edges) {
  event.stopPropagation();
  drag(event, region.page, (point) => setDraft(withEdges(region, edges, point)));
}

function grip(region, [direction, edges]) {
  const { box, page } = region;
  const [cx, cy] = [0, 1].map(
    (axis) => box[edges.find((side) => side % 2 === axis)] ?? (box[axis] + box[axis + 2]) / 2,
  );
  const style = { cursor: `${direction}-resize` };
  const onpointerdown = (event) => resize(event, region, edges);
  return svg("circle", {
    class: "region-grip",
    "data-edge": direction,
    cx,
    cy,
    r: GRIP * page.pixel,
    style,
    onpointerdown,
  });
}

const paint = addLayer((page) =>
  (state.tool === "region" ? regionsOn(page) : []).map((region) => [
    svg("rect", { class: ["region", region === draft && "draft"], ...asRect(region.box) }),
    Object.entries(GRIPS).map((entry) => grip(region, entry)),
  ]),
);

/** A new region takes the place of the tables that it mostly covers, or that mostly cover it. */
function coveredBy({ page, box }) {
  const isCovered = (other) =>
    other.page === page && 2 * area(shared(box, other.box)) > Math.min(area(box), area(other.box));
  return state.tables
    .filter((table) => table.regions.some(isCovered))
    .map((table) => [table, table.regions.filter((other) => !isCovered(other))]);
}

async function extractDraft() {
  if (!draft) return;
  const region = { page: draft.page.number, box: draft.page.toFile(draft.box) };
  const covered = coveredBy(region).filter(([table]) => draft.index === null || table.id !== state.table.id);
  if (draft.index !== null) covered.push([state.table, state.table.regions.toSpliced(draft.index, 1)]);
  if (covered.some(([table]) => table.corrected || table.approved)) {
    const body = "The table will be read afresh, without the corrections made so far. Undo brings them back.";
    if (!(await ask({ title: "Extract again?", body, confirm: "Extract" }))) return;
  }
  const regions = [region, ...covered.flatMap(([, rest]) => rest)];
  const inOrder = (one, other) =>
    one.page - other.page ||
    (one.box[2] <= other.box[0] ? -1 : other.box[2] <= one.box[0] ? 1 : one.box[1] - other.box[1]);
  await extract(
    regions.sort(inOrder),
    covered.map(([table]) => table.id),
  );
  setTool("select");
}

export function regionsHint() {
  if (!draft) {
    const keys = "Arrows move the bottom right, with Shift the top left; N for a new box";
    return html(
      "span",
      null,
      "Drag the handles to adjust this table, or drag a box around another.",
      html("small", null, keys),
    );
  }
  return [
    html(
      "span",
      null,
      draft.index === null ? "Read this box as a table?" : "Read the table again from this box?",
    ),
    html("button", { onclick: () => setDraft(null) }, "Cancel"),
    html("button", { class: "primary", onclick: extractDraft }, "Extract"),
  ];
}

function newBoxOn(page) {
  const { x, y, width, height } = asRect(page.box);
  return { page, index: null, box: [x + 0.1 * width, y + 0.3 * height, x + 0.9 * width, y + 0.6 * height] };
}

byId("pages").addEventListener("pointerdown", (event) => {
  const page =
    state.tool === "region" &&
    event.button === 0 &&
    event.target.closest(".paper") &&
    pageAround(event.target);
  if (page)
    resize(event, { page, index: null, box: [...page.pointOf(event), ...page.pointOf(event)] }, GRIPS.se);
});

byId("pages").addEventListener("keydown", (event) => {
  if (state.tool !== "region" || event.altKey || event.ctrlKey || event.metaKey) return;
  const page = pageInView();
  if (event.key === "Enter") extractDraft();
  else if (event.key.toLowerCase() === "n") setDraft(newBoxOn(page));
  else if (event.key in ARROWS) {
    const region = draft ?? regionsOn(page)[0] ?? newBoxOn(page);
    const edges = event.shiftKey ? GRIPS.nw : GRIPS.se;
    setDraft(
      withEdges(
        region,
        edges,
        edges.map((side, axis) => region.box[side] + KEY_STEP * ARROWS[event.key][axis]),
      ),
    );
  } else return;
  event.preventDefault();
});

on("table tool", () => setDraft(null));
on("tool", () => state.tool === "region" && byId("pages").focus({ preventScroll: true }));
