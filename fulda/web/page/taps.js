/** A double tap must not press whatever the first tap has put under the finger. */

const ECHO_MS = 400;
const ECHO_PIXELS = 20;

let last = { x: 0, y: 0, key: "", time: -ECHO_MS };
let echo = false;

/** Whether the input now being handled only repeats the one before. */
export const isEcho = () => echo;

/** @param {typeof last} next */
function hear(next) {
  const near = Math.hypot(next.x - last.x, next.y - last.y) < ECHO_PIXELS;
  echo = near && next.key === last.key && next.time - last.time < ECHO_MS;
  last = next;
}

/** Buttons that are meant to be pressed again and again have `data-again`. */
export function ignoreEchoes() {
  addEventListener(
    "pointerdown",
    ({ clientX, clientY, timeStamp }) => hear({ x: clientX, y: clientY, key: "", time: timeStamp }),
    true,
  );
  addEventListener(
    "keydown",
    ({ key, repeat, timeStamp }) => {
      hear({ x: 0, y: 0, key, time: timeStamp });
      echo ||= repeat;
    },
    true,
  );
  addEventListener(
    "click",
    (event) => {
      const pressed = /** @type {Element} */ (event.target).closest(":is(.panel, dialog) button");
      if (echo && pressed && !pressed.hasAttribute("data-again")) event.stopPropagation();
      echo = false;
    },
    true,
  );
}
