const { art, page } = document.body.dataset;
const [{ BoardMap }, { dock }, view] = await Promise.all([
  import(`${page}/map/map.js`),
  import(`${page}/panel.js`),
  fetch(`/view${location.search}`).then((response) => response.json()),
]);
const write = (selector, text) => {
  document.querySelector(selector).textContent = text;
};
const heard = { touched: [], picked: [], found: [], troubles: [] };
const map = new BoardMap(document.querySelector("main"), {
  art,
  onTouch(hex) {
    const { place, terrain, country, holder } = map.describe(hex);
    write("h2", `${hex} ${place}`);
    write(".panel p", [terrain, country, holder].filter(Boolean).join(" · "));
    heard.touched.push(hex);
  },
  onPick: (handle) => heard.picked.push(handle),
  onFind: (found) => heard.found.push(found),
  onTrouble: (error) => heard.troubles.push(error.message),
});
write("h1", view.scenario);
write(".band small", view.phase);
dock(document.querySelector(".panel"), map);
await map.show(view);
Object.assign(window, { map, view, heard });
