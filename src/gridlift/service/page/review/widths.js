// Column widths, fixed in advance since most rows are not there to be measured.

import { clamp } from "./boxes.js";

const PADDING = 22;
const NARROWEST = 36;
const WIDEST = 380;
const SQUEEZED = 140; // text wraps down to this to spare scrolling sideways
const HEADING_LINES = 3;

const ruler = new OffscreenCanvas(0, 0).getContext("2d");
const words = new Intl.Segmenter(undefined, { granularity: "word" });

const sum = (widths) => widths.reduce((total, width) => total + width, 0);

/** Between the least that each column can do with and what it would like, as far as the room allows. */
export function columnWidths(longTexts, fontOf, room) {
  const { fontSize, fontFamily } = getComputedStyle(fontOf);
  function measure(text, weight) {
    ruler.font = `${weight} ${fontSize} ${fontFamily}`;
    // Digits are set at one width, which a canvas cannot be told.
    return Math.ceil(ruler.measureText(text.replace(/\d/g, "0")).width);
  }
  const needs = longTexts.map(([body, heading]) => {
    const [forBody, forHeading] = [measure(body, 400), measure(heading, 600)];
    const forWords = Array.from(words.segment(heading), ({ segment }) => measure(segment, 600));
    const least = Math.max(forBody, forHeading / HEADING_LINES, ...forWords);
    const liked = Math.max(least, Math.min(forHeading, SQUEEZED));
    return [clamp(least + PADDING, NARROWEST, SQUEEZED), clamp(liked + PADDING, NARROWEST, WIDEST)];
  });
  const [least, liked] = [0, 1].map((which) => sum(needs.map((need) => need[which])));
  const share = clamp((room - least) / (liked - least || 1), 0, 1);
  return needs.map(([own, more]) => Math.floor(own + share * (more - own)));
}
