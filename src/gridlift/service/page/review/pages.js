// The pane of pages: which are shown, how large, and where it is scrolled to.

import { byId, setChildren } from "../dom.js";
import { asRect, clamp } from "./boxes.js";
import { Page, layers } from "./page.js";
import { state } from "./state.js";

const MARGIN = 16; // pixels around a page
const A4 = { width: 595, height: 842 };

const pane = byId("pages");
const pageField = byId("page-number").firstChild;
let pages = [];
let zoom = 1; // times the width of the pane

export function showPages(descriptions) {
  const usual = descriptions.find((page) => page.width) ?? A4;
  pages = descriptions.map((description) => new Page(description, usual));
  const watcher = new IntersectionObserver(
    (entries) =>
      entries.forEach(({ target, isIntersecting }) => pageAround(target)[isIntersecting ? "show" : "hide"]()),
    { root: pane, rootMargin: "400px" },
  );
  setChildren(
    pane,
    pages.map((page) => page.element),
  );
  pages.forEach((page) => watcher.observe(page.element));
  pageField.nextSibling.textContent = `of ${pages.length}`;
  pageField.value = 1;
}

export const pageNumbered = (number) => pages[number - 1];

export const pageAround = (element) => pageNumbered(element.closest("figure")?.dataset.page);

export function pageInView() {
  const { top, height } = pane.getBoundingClientRect();
  const isAbove = (page) => page.element.getBoundingClientRect().top < top + height / 3;
  let [first, last] = [0, pages.length - 1];
  while (first < last) {
    const middle = Math.ceil((first + last) / 2);
    if (isAbove(pages[middle])) first = middle;
    else last = middle - 1;
  }
  return pages[first];
}

/** `layer` gives a page's marks. The result draws them afresh. */
export function addLayer(layer) {
  layers.push(layer);
  return () => pages.forEach((page) => page.paint(layer));
}

export function turnWithTable() {
  const skews = new Map(state.table?.panels.map((panel) => [panel.page, panel.skew]));
  for (const page of pages) {
    const [turns, skew] = skews.has(page.number) ? [state.table.turns, skews.get(page.number)] : [0, 0];
    if (turns !== page.turns || skew !== page.skew) page.turn(turns, skew);
  }
}

/** The middle of the view stays where it is. */
export function zoomBy(factor) {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = pane;
  zoom = clamp(zoom * factor, 0.5, 5);
  pane.style.setProperty("--zoom", zoom);
  pane.scrollTo(
    ((scrollLeft + clientWidth / 2) * pane.scrollWidth) / scrollWidth - clientWidth / 2,
    ((scrollTop + clientHeight / 2) * pane.scrollHeight) / scrollHeight - clientHeight / 2,
  );
  refit();
}

/** As large as lets the box's width be seen whole, within reason, with its top near the view's. */
export function frameBox(page, [left, top, right], largestScale) {
  const share = (right - left) / asRect(page.box).width;
  zoomBy(
    Math.min(clamp(0.96 / share, 1, 1.8), (largestScale * asRect(page.box).width) / pane.clientWidth) / zoom,
  );
  const [x, y] = offsetOf(page, [(left + right) / 2, top]);
  pane.scrollBy(x - pane.clientWidth / 2, y - pane.clientHeight / 8);
}

export function reveal(page, [left, top, right, bottom]) {
  const [[x0, y0], [x1, y1]] = [offsetOf(page, [left, top]), offsetOf(page, [right, bottom])];
  const shift = (start, end, room) =>
    start < 0 || end > room ? Math.min((start + end - room) / 2, start - MARGIN) : 0;
  pane.scrollBy(shift(x0, x1, pane.clientWidth), shift(y0, y1, pane.clientHeight));
  page.show();
}

/** From the top left of the view, in pixels. */
function offsetOf(page, [x, y]) {
  const [paper, view] = [page.frame.getBoundingClientRect(), pane.getBoundingClientRect()];
  return [
    paper.left - view.left + (x - page.box[0]) / page.pixel,
    paper.top - view.top + (y - page.box[1]) / page.pixel,
  ];
}

function refit() {
  for (const page of pages) {
    page.paint();
    page.fetchPicture();
  }
}

pane.addEventListener("scroll", () => (pageField.value = pageInView().number));
pageField.addEventListener("change", () =>
  pageNumbered(pageField.value)?.element.scrollIntoView({ block: "start" }),
);

new ResizeObserver(([{ contentRect }]) => {
  if (pane.dataset.width !== `${contentRect.width}`) refit();
  pane.dataset.width = contentRect.width;
}).observe(pane);
