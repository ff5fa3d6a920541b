// Following the pointer over a page until it is let go.

const SLIP = 3; // pixels that a click may move

/** `onMove` gets points on the page. Resolves to whether the pointer was really dragged. */
export function drag(start, page, onMove) {
  const following = new AbortController();
  const options = { signal: following.signal };
  let hasMoved = false;
  addEventListener(
    "pointermove",
    (event) => {
      hasMoved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP;
      if (hasMoved) onMove(page.pointOf(event));
    },
    options,
  );
  return new Promise((resolve) => {
    addEventListener("pointerup", () => resolve(hasMoved), options);
    addEventListener("pointercancel", () => resolve(false), options);
  }).finally(() => following.abort());
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
