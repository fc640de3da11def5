/** Line drawings on a grid of 24. */

const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  layers: "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  earlier: "M15 6l-6 6 6 6",
  later: "M9 6l6 6-6 6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  stack: "M4 9h11v11H4zM9 9V4h11v11h-5",
  die: "M4 4h16v16H4zM8.5 8.5v.1M12 12v.1M15.5 15.5v.1",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("class", "glyph");
  picture.setAttribute("aria-hidden", "true");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
