// One page. Near the view it has its picture and layers of marks; elsewhere it is an empty frame.

import { request } from "../api.js";
import { showError } from "../dialogs.js";
import { capitalised, html, setAttributes, setChildren, svg } from "../dom.js";
import { asRect, carried, turned } from "./boxes.js";
import { documentPath } from "./state.js";

const PICTURE_SIZES = [1200, 1800, 2600, 4000];
const SETTLE_MILLISECONDS = 60; // pages that only fly past are not fetched

/** Functions that each give some of a page's marks, the lowest first. */
export const layers = [];

/** A page is shown so that the open table is upright and level on it, and every mark is in that frame. */
export class Page {
  turns = 0;
  skew = 0;
  canvas = null;
  #picture = null;

  constructor({ number, width, height, failures }, usual) {
    Object.assign(this, {
      number,
      width: width ?? usual.width,
      height: height ?? usual.height,
      isSized: width !== null,
    });
    this.frame = html("div", { class: "paper" });
    const notes = failures.map((failure) => html("span", { class: "failure" }, capitalised(failure)));
    this.element = html(
      "figure",
      { "data-page": number },
      html("figcaption", null, `Page ${number}`, notes),
      this.frame,
    );
    this.turn();
  }

  get box() {
    return turned([0, 0, this.width, this.height], this.turns);
  }

  /** The size of a pixel, in points. */
  get pixel() {
    return asRect(this.box).width / this.frame.clientWidth;
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [this.box[0] + (clientX - left) * this.pixel, this.box[1] + (clientY - top) * this.pixel];
  }

  /** A box on the page as it is in the file, in the frame in which the page is shown. */
  fromFile(box) {
    return turned(carried(box, -this.skew, this), this.turns);
  }

  toFile(box) {
    return carried(turned(box, -this.turns), this.skew, this);
  }

  /** A rectangle for a box of the open table, which the service gives level but not turned. */
  rect(box, attributes) {
    return svg("rect", { ...asRect(turned(box, this.turns)), ...attributes });
  }

  turn(turns = this.turns, skew = this.skew) {
    Object.assign(this, { turns, skew });
    const { x, y, width, height } = asRect(this.box);
    this.frame.style.aspectRatio = `${width} / ${height}`;
    if (!this.canvas) return;
    this.canvas.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    setAttributes(this.canvas.firstChild, {
      width: this.width,
      height: this.height,
      transform: `rotate(${90 * turns}) rotate(${-skew} ${this.width / 2} ${this.height / 2})`,
    });
  }

  show() {
    if (this.canvas) return;
    this.canvas = svg(
      "svg",
      null,
      svg("image"),
      layers.map(() => svg("g")),
    );
    this.frame.append(this.canvas);
    this.turn();
    this.paint();
    this.fetchPicture();
  }

  hide() {
    this.#picture?.fetching.abort();
    URL.revokeObjectURL(this.canvas?.firstChild.getAttribute("href"));
    this.canvas?.remove();
    this.canvas = this.#picture = null;
  }

  paint(only) {
    if (!this.canvas) return;
    layers.forEach((layer, index) => {
      if (!only || layer === only) setChildren(this.canvas.children[index + 1], layer(this));
    });
  }

  async fetchPicture() {
    if (!this.canvas) return;
    const needed = (Math.max(this.width, this.height) / this.pixel) * devicePixelRatio;
    const size = PICTURE_SIZES.find((each) => each >= needed) ?? PICTURE_SIZES.at(-1);
    if (this.#picture?.size >= size) return;
    this.#picture?.fetching.abort();
    this.#picture = { size, fetching: new AbortController() };
    const [{ signal }, image] = [this.#picture.fetching, this.canvas.firstChild];
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
    try {
      const blob = await (
        await request(`${documentPath}/pages/${this.number}?size=${size}`, { signal })
      ).blob();
      if (!this.isSized) await this.#takeShapeOf(blob);
      URL.revokeObjectURL(image.getAttribute("href"));
      image.setAttribute("href", URL.createObjectURL(blob));
    } catch (error) {
      showError(error);
    }
  }

  async #takeShapeOf(blob) {
    const { width, height } = await createImageBitmap(blob);
    this.height = (this.width * height) / width;
    this.turn();
  }
}
