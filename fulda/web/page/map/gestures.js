/** Mouse, wheel and touch: drag to pan, pinch or scroll to zoom, tap to touch. */

/** @import {Point} from "./types.js" */
/** @import {Camera} from "./camera.js" */
import { clamp } from "./boxes.js";

/** Pixels that a tap may wander. */
const SLOP = 8;
const FLICK_MS = 90;
const LINE = 33;

/**
 * @param {HTMLElement} element
 * @param {Camera} camera
 * @param {{grab: () => void, tap: (at: Point) => void}} on
 */
export function listen(element, camera, on) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  /** @type {{at: Point, time: number}[]} */
  let trail = [];
  /** @type {Point | undefined} Where a press began, for as long as it may be a tap. */
  let press;

  /** @type {(event: MouseEvent) => Point} */
  const spot = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  /** @type {() => {at: Point, spread: number}} */
  const grip = () => {
    const [a, b = a] = fingers.values();
    const spread = Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
    return { at: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], spread };
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spot(event));
    // A finger that stops a moving map has not chosen the hex that happened to be under it.
    press = fingers.size === 1 && !camera.moving ? spot(event) : undefined;
    trail = [];
    on.grab();
  });

  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const at = spot(event);
    if (press && Math.hypot(at[0] - press[0], at[1] - press[1]) < SLOP) return;
    press = undefined;
    const before = grip();
    fingers.set(event.pointerId, at);
    const after = grip();
    camera.hold(camera.toTable(before.at), after.at, (camera.scale * after.spread) / before.spread);
    trail = fingers.size === 1 ? [...trail.slice(-8), { at, time: event.timeStamp }] : [];
  });

  element.addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size) return;
    const recent = trail.filter(({ time }) => event.timeStamp - time < FLICK_MS);
    if (recent.length < 2) return;
    const [first, last] = [recent[0], recent[recent.length - 1]];
    const time = Math.max(event.timeStamp - first.time, 16);
    camera.glide([(last.at[0] - first.at[0]) / time, (last.at[1] - first.at[1]) / time]);
  });

  // Not on lifting the finger: the click that follows would press whatever the touch had opened.
  element.addEventListener("click", () => {
    if (press) on.tap(press);
    press = undefined;
  });

  element.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    press = undefined;
  });

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      on.grab();
      // A pinch on a trackpad comes as small steps with Control held.
      const turn = event.deltaY * (event.deltaMode ? LINE : 1) * (event.ctrlKey ? 5 : 1);
      const factor = Math.exp(clamp(-turn / 450, -0.5, 0.5));
      camera.hold(camera.toTable(spot(event)), spot(event), camera.scale * factor);
    },
    { passive: false },
  );
}
