// Draws one state of a run. A cluster has a shape and a number as well as a colour.
const COLOURS = 8; // --c0 to --c7 in stepper.css
const SHAPES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0", "M-.9-.9h1.8v1.8h-1.8z", "M0-1.3L1.25.85h-2.5z",
  "M0-1.3L1.3 0L0 1.3L-1.3 0z", "M0 1.3L1.25-.85h-2.5z",
];
const INK = "var(--ink)", CARD = "var(--card)", EDGE = "var(--edge)";
const MOST_NAMED = 30; // more points show their names only when pointed at
const colourOf = label => (label >= 0 ? `var(--c${label % COLOURS})` : EDGE);
const shapeOf = label => SHAPES[label >= 0 ? label % SHAPES.length : 0];

function add(parent, tag, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

// The range to show on one axis: all that must be seen, and of the rest what is not far away.
function extent(needed, wanted) {
  const range = values => values.reduce(([a, b], v) => [Math.min(a, v), Math.max(b, v)], [Infinity, -Infinity]);
  const [low, high] = range(needed);
  const reach = 3 * (high - low || Math.abs(high) || 1);
  return range([low, high, ...wanted.filter(v => v >= low - reach && v <= high + reach)]);
}

// Maps data to pixels. True to scale, both axes get one unit, unless that would flatten the data to a line.
function layout(width, extents, trueToScale) {
  const flat = extents.length === 1;
  const height = flat ? 200 : Math.round(Math.min(Math.max(width * 0.72, 280), 540));
  const box = { left: flat ? 1 : 62, top: 1, right: width - 1, bottom: height - 42 };
  const room = [box.right - box.left, box.bottom - box.top];
  let units = extents.map(([low, high], i) => (high - low) / (room[i] - 64));
  const largest = Math.max(...units) || Math.max(1, ...extents.flat().map(Math.abs)) / 100;
  units = units.map(unit => (unit === 0 || (trueToScale && unit > largest / 12) ? largest : unit));
  const ranges = extents.map(([low, high], i) => [-1, 1].map(side => (low + high + side * units[i] * room[i]) / 2));
  if (flat) ranges.push([-1, 1]);
  const share = (value, i) => (value - ranges[i][0]) / (ranges[i][1] - ranges[i][0]);
  const place = ([x, y]) => [box.left + share(x, 0) * room[0], box.bottom - share(y, 1) * room[1]];
  return { width, height, flat, box, room, ranges, place };
}

function ticks([low, high], count) {
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= rough);
  const first = Math.ceil(low / step);
  return Array.from({ length: 30 }, (_, i) => +((first + i) * step).toPrecision(13)).filter(v => v <= high);
}

function drawAxes(svg, { box, room, ranges, place, flat, height }, axes) {
  // Ticks are round in the units of the labels, which differ from the data's if that was scaled.
  const labelled = axes.map(({ low, span }, i) => ranges[i].map(v => low + v * span));
  const unlabelled = (value, i) => (value - axes[i].low) / axes[i].span;
  const spell = v => (v && (Math.abs(v) >= 1e6 || Math.abs(v) < 1e-3) ? v.toExponential().replace("+", "") : v);
  const grid = d => add(svg, "path", { d, stroke: INK, opacity: 0.08 });
  for (const value of ticks(labelled[0], room[0] / (Math.max(...labelled[0].map(Math.abs)) < 1000 ? 36 : 60))) {
    const [x] = place([unlabelled(value, 0), 0]);
    grid(`M${x} ${box.top}V${box.bottom}`);
    if (x > 12 && x < box.right - 12) add(svg, "text", { x, y: box.bottom + 17, "text-anchor": "middle" }, spell(value));
  }
  add(svg, "text", { x: box.left + room[0] / 2, y: height - 6, "text-anchor": "middle" }, axes[0].name);
  if (flat) return;
  for (const value of ticks(labelled[1], room[1] / 34)) {
    const [, y] = place([0, unlabelled(value, 1)]);
    grid(`M${box.left} ${y}H${box.right}`);
    if (y > 8) add(svg, "text", { x: box.left - 6, y: y + 4, "text-anchor": "end" }, spell(value));
  }
  add(svg, "text", { transform: `translate(12 ${room[1] / 2}) rotate(-90)`, "text-anchor": "middle" }, axes[1].name);
}

// The Voronoi cell of a centre: the picture, less all that is nearer to another centre.
function cell(centre, centres, [[x0, x1], [y0, y1]]) {
  let corners = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
  for (const other of centres) {
    if (!other || other === centre) continue;
    const beyond = p => [0, 1].reduce((sum, i) => sum + (p[i] - (centre[i] + other[i]) / 2) * (other[i] - centre[i]), 0);
    corners = corners.flatMap((p, i) => {
      const q = corners[(i + 1) % corners.length], a = beyond(p), b = beyond(q);
      const crossing = a > 0 !== b > 0 ? [p.map((v, j) => v + (q[j] - v) * a / (a - b))] : [];
      return a > 0 ? crossing : [p, ...crossing];
    });
  }
  return corners.filter(corner => corner.every(Number.isFinite));
}

// On a number line, points stand above the centres, and above each other where they crowd.
function stacked(spots, box, radius) {
  const columns = [], gap = 2 * radius + 12, base = box.bottom - 70;
  for (const spot of [...spots].sort((a, b) => a[0] - b[0])) {
    if (!columns.length || spot[0] - columns.at(-1)[0][0] > 2 * radius) columns.push([]);
    columns.at(-1).push(spot);
  }
  const rise = Math.min(gap, (base - box.top - 16) / Math.max(1, ...columns.map(column => column.length - 1)));
  for (const column of columns) column.forEach((spot, row) => (spot[1] = base - row * rise));
  return spots;
}

// Each name takes the first corner of its point at which it covers no name, point or centre.
function drawNames(svg, box, spots, seats, names) {
  const square = half => ([x, y]) => ({ x: x - half, y: y - half, width: 2 * half, height: 2 * half });
  const taken = [...spots.map(square(5)), ...seats.filter(Boolean).map(square(12))];
  const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  names.forEach((name, i) => {
    const [x, y] = spots[i], width = 6.5 * name.length, height = 12;
    const corners = [7, 14].flatMap(gap => [[gap, -height - 4], [gap, 4], [-gap - width, -height - 4], [-gap - width, 4]])
      .map(([dx, dy]) => ({ x: x + dx, y: y + dy, width, height }))
      .filter(corner => corner.x >= box.left && corner.x + width <= box.right);
    const free = corners.find(corner => !taken.some(other => overlap(corner, other)));
    if (!free) return;
    taken.push(free);
    add(svg, "text", { class: "name", x: free.x, y: free.y + height - 2 }, name);
  });
}

// Returns the numbers of the centres that lie outside the picture.
function drawPlot(svg, frame, { points, labels, centres, trails, wrong, misplaced, cells, axes, names }) {
  const { box, room, place, flat } = frame, outside = [];
  const within = (v, low, high) => Math.min(Math.max(v, low), high);
  const spot = centre => {
    const [x, y] = place(centre);
    return [within(x, box.left, box.right), flat ? box.bottom - 22 : within(y, box.top, box.bottom)];
  };
  const ring = ([cx, cy], r) => add(svg, "circle", { class: "ring", cx, cy, r, fill: "none", stroke: INK, "stroke-width": 2, "stroke-dasharray": "4 2" });
  const mark = (parent, [x, y], label, size, style) => add(parent, "path", {
    d: shapeOf(label), transform: `translate(${x} ${y}) scale(${size})`, "vector-effect": "non-scaling-stroke", fill: colourOf(label), ...style,
  });
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${frame.width} ${frame.height}`);
  centres.forEach((centre, k) => {
    if (cells && centre) add(svg, "polygon", { class: "cell", points: cell(centre, centres, frame.ranges).map(place).join(" "), fill: colourOf(k), "fill-opacity": 0.11, stroke: EDGE });
  });
  drawAxes(svg, frame, axes);
  add(svg, "rect", { x: box.left, y: box.top, width: room[0], height: room[1], fill: "none", stroke: EDGE });

  const radius = points.length <= 40 ? 6.5 : points.length <= 300 ? 4.5 : 2.8;
  const spots = flat ? stacked(points.map(place), box, radius) : points.map(place);
  const seats = centres.map(centre => centre && spot(centre));
  if (labels && points.length <= 40) {
    spots.forEach((at, i) => seats[labels[i]] && add(svg, "path", { d: `M${at}L${seats[labels[i]]}`, stroke: colourOf(labels[i]), opacity: 0.45 }));
  }
  const layers = { points: add(svg, "g", {}), centres: add(svg, "g", {}) };
  // Among few points, none may hide behind a centre; among many, no centre behind points.
  if (points.length <= 12) svg.append(layers.points);
  spots.forEach((at, i) => {
    const point = mark(layers.points, at, labels?.[i] ?? -1, radius, { class: "point", stroke: CARD });
    if (names.length) add(point, "title", {}, names[i]);
  });
  trails.forEach((trail, k) => {
    if (trail.length && !centres[k]) {
      const [x, y] = spot(trail.at(-1));
      mark(layers.centres, [x, y], k, 12, { fill: CARD, stroke: colourOf(k), "stroke-width": 2 });
      add(layers.centres, "text", { x, y: y + 4.5, "text-anchor": "middle", "font-weight": 700 }, "?");
      ring([x, y], 20);
    }
    if (trail.length < 2) return;
    add(layers.centres, "polyline", { class: "trail", points: trail.map(spot).join(" "), fill: "none", stroke: colourOf(k), "stroke-width": 2.5, "stroke-dasharray": "5 4" });
    trail.slice(0, -1).forEach(at => mark(layers.centres, spot(at), k, 4, { fill: CARD, stroke: colourOf(k), "stroke-width": 2 }));
  });
  seats.forEach((seat, k) => {
    if (!seat) return;
    const [x, y] = place(centres[k]);
    if (x !== seat[0] || (!flat && y !== seat[1])) outside.push(k);
    const at = [within(seat[0], box.left + 14, box.right - 14), within(seat[1], box.top + 14, box.bottom - 14)];
    const group = add(layers.centres, "g", { class: "centre", opacity: outside.includes(k) ? 0.55 : 1 });
    mark(group, at, k, 12, { stroke: INK, "stroke-width": 2 });
    // A point that lies on its centre would cover the number.
    const covered = points.length <= 12 && spots.some(p => Math.hypot(p[0] - at[0], p[1] - at[1]) < 11);
    add(group, "text", covered ? { x: at[0] + 15, y: at[1] - 13, style: `fill:${INK}` } : { x: at[0], y: at[1] + 4.5, "text-anchor": "middle" }, k);
    if (misplaced.includes(k)) ring(at, 20);
  });
  if (names.length <= MOST_NAMED) drawNames(svg, box, spots, seats, names);
  wrong.forEach(i => ring(spots[i], radius + 5).classList.add("wrong"));
  return outside;
}
