/** A bottom sheet on a phone and a side panel on a desktop, which the map makes room for. */

/** @import {BoardMap} from "./map/map.js" */
import { button } from "./dom.js";

/** As in the style sheets. */
export const isWide = () => matchMedia("(width >= 760px)").matches;

/**
 * @param {HTMLElement} panel Has the class `panel`.
 * @param {BoardMap} map
 */
export function dock(panel, map) {
  /** @param {boolean} open */
  const setOpen = (open) => {
    panel.classList.toggle("folded", !open);
    grip.setAttribute("aria-expanded", `${open}`);
    measure();
  };
  const grip = button({ class: "panel-grip", "aria-label": "Show or hide the panel" }, () =>
    setOpen(panel.classList.contains("folded")),
  );
  const measure = () => {
    const beside = panel.offsetLeft > 0;
    map.inset({ right: beside ? panel.offsetWidth : 0, bottom: beside ? 0 : panel.offsetHeight });
  };
  panel.prepend(grip);
  setOpen(true);
  new ResizeObserver(measure).observe(panel);
  return { setOpen };
}
