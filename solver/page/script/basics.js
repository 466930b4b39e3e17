// The page's data, and a few helpers. The files of this folder are joined into one module, in the order that
// __init__.py lists, so each can use the names that the others define.

const $ = id => document.getElementById(id);
const page = JSON.parse($("data").textContent);

const SPOT = page.spot; // the picture's units from one spot to the next, which is half a cell
const counted = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

// The first of the items with the lowest measure.
function least(items, measure) {
  const measures = items.map(measure);
  return items[measures.indexOf(Math.min(...measures))];
}

// A point is a row and a column, counted in spots. It may have fractions.
const plus = (point, way, times = 1) => [point[0] + times * way[0], point[1] + times * way[1]];
const minus = (point, other) => plus(point, other, -1);
const along = (offset, way) => offset[0] * way[0] + offset[1] * way[1];
const distance = (point, other) => Math.hypot(...minus(point, other));
const mainWay = ([down, right]) => (Math.abs(down) > Math.abs(right) ? [Math.sign(down), 0] : [0, Math.sign(right)]);
const cellNear = point => point.map(value => 2 * Math.floor(value / 2) + 1);
const cornerNear = point => point.map(value => 2 * Math.round(value / 2));

function html(name, text = "", properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

function svg(name, attributes) {
  const element = document.createElementNS($("figures").namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}
