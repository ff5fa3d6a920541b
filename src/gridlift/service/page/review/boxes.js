// Boxes are [left, top, right, bottom], in points.

/** Rotated clockwise about the origin by quarter turns, as `Box.turned` is in Python. */
export function turned(box, turns) {
  let [left, top, right, bottom] = box;
  for (let turn = 0; turn < (turns & 3); turn++) [left, top, right, bottom] = [-bottom, left, -top, right];
  return [left, top, right, bottom];
}

/** Moved, at its own size, to where a turn of the page by so many degrees clockwise takes its middle. */
export function carried(box, degrees, { width, height }) {
  const [x, y] = [(box[0] + box[2] - width) / 2, (box[1] + box[3] - height) / 2];
  const [cos, sin] = [Math.cos, Math.sin].map((ratio) => ratio((degrees * Math.PI) / 180));
  return box.map((edge, side) => edge + (side % 2 ? x * sin + y * cos - y : x * cos - y * sin - x));
}

export const ordered = ([x0, y0, x1, y1]) => [
  Math.min(x0, x1),
  Math.min(y0, y1),
  Math.max(x0, x1),
  Math.max(y0, y1),
];

export const asRect = ([left, top, right, bottom]) => ({
  x: left,
  y: top,
  width: right - left,
  height: bottom - top,
});

export const holds = ([left, top, right, bottom], [x, y]) =>
  left <= x && x <= right && top <= y && y <= bottom;

export const area = ([left, top, right, bottom]) => Math.max(right - left, 0) * Math.max(bottom - top, 0);

export const shared = (one, other) =>
  one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const boxOfPanel = ({ column_borders: xs, row_borders: ys }) => [xs[0], ys[0], xs.at(-1), ys.at(-1)];
