// A sketch as SVG, and the geometry of its strokes. `app/sketch/` has the format, and gives the look.
const sketches = (() => {
  const look = JSON.parse(document.getElementById("pad").dataset.look);
  const whole = { width: look.width, height: look.height };

  function shape(name, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
    made.append(...children);
    return made;
  }

  const stroke = ([colour, path]) =>
    shape("path", { stroke: look.inks[colour], "stroke-width": look.pen, fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round", d: `m${path} 0 0` });

  const label = ([colour, x, y, text]) =>
    shape("text", { x, y, fill: look.inks[colour], "font-size": look.letters, "font-family": look.font }, text);

  // `figure` is the image on the page that it lies over.
  const shapesOf = (sketch, figure) => [
    shape("rect", { ...whole, fill: "#fff" }),
    ...(figure ? [shape("image", { ...whole, href: figure.src })] : []),
    ...look.papers[sketch.paper].map(([ink, width, d]) => shape("path", { stroke: ink, "stroke-width": width, d })),
    ...sketch.strokes.map(stroke),
    ...sketch.labels.map(label),
  ];

  const sheet = (...children) => shape("svg", { viewBox: `0 0 ${look.width} ${look.height}` }, ...children);

  const pathOf = (points) => points.map(([x, y], at) => (at ? `${x - points[at - 1][0]} ${y - points[at - 1][1]}` : `${x} ${y}`)).join(" ");

  function pointsOf(path) {
    const numbers = path.split(" ").map(Number);
    const points = [numbers.slice(0, 2)];
    for (let at = 2; at < numbers.length; at += 2) {
      const [x, y] = points[points.length - 1];
      points.push([x + numbers[at], y + numbers[at + 1]]);
    }
    return points;
  }

  // From a point to the nearest place between two others.
  function distance([x, y], [fromX, fromY], [toX, toY]) {
    const [across, down] = [toX - fromX, toY - fromY];
    const along = Math.max(0, Math.min(1, ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1)));
    return Math.hypot(x - fromX - along * across, y - fromY - along * down);
  }

  // Without the points that make no visible difference (Ramer, Douglas and Peucker).
  function thinned(points) {
    const kept = new Set([0, points.length - 1]);
    const spans = [[0, points.length - 1]];
    while (spans.length) {
      const [first, last] = spans.pop();
      let [furthest, by] = [null, 0.9];
      for (let at = first + 1; at < last; at++) {
        const off = distance(points[at], points[first], points[last]);
        if (off > by) [furthest, by] = [at, off];
      }
      if (furthest === null) continue;
      kept.add(furthest);
      spans.push([first, furthest], [furthest, last]);
    }
    return points.filter((_, at) => kept.has(at));
  }

  const isNear = (points, point, within) => points.some((from, at) => distance(point, from, points[at + 1] ?? from) <= within);

  return { look, sheet, stroke, shapesOf, pathOf, pointsOf, thinned, isNear };
})();
