// The sketch pad. Each change goes straight into the field that it was opened for.
window.sketchPad = (() => {
  const byId = (id) => document.getElementById(id);
  const [pad, paper, wording, full] = ["pad", "pad-paper", "pad-wording", "pad-full"].map(byId);
  const { look } = sketches;
  const ERASER = 14; // Its radius.
  const MOST_UNDONE = 100;
  const surface = byId("pad-sheet").appendChild(sketches.sheet());

  let field = null;
  let sketch = null;
  let before = []; // For Undo.
  let written = ""; // What this pad last put in the field.
  let typedLabel = null; // The one that the box for words changes.

  const chosen = (name) => pad.querySelector(`[name=${name}]:checked`).value;
  const read = (text) => ({ paper: "blank", figure: "", strokes: [], labels: [], ...JSON.parse(text || "{}") });
  const figuresFor = (of) => [...byId(of.dataset.about).querySelectorAll("img[data-figure]")];
  const shapesOf = (drawn, of) => sketches.shapesOf(drawn, figuresFor(of).find((image) => image.dataset.figure === drawn.figure));

  function show() {
    surface.replaceChildren(...shapesOf(sketch, field));
    paper.value = sketch.figure || sketch.paper;
    byId("pad-undo").disabled = !before.length;
    byId("pad-clear").disabled = !sketch.strokes.length && !sketch.labels.length;
    byId("pad-last").hidden = !field.dataset.last || !byId("pad-clear").disabled;
    byId("pad-label").hidden = chosen("tool") !== "label";
  }

  // With `continuing`, Undo takes it back together with the change before. False if it is too much.
  function change(parts, continuing = false) {
    const next = { ...sketch, ...parts };
    const text = next.strokes.length || next.labels.length ? JSON.stringify(next) : "";
    const fits = text.length <= Math.max(look.most.length, written.length) && next.labels.length <= look.most.labels;
    full.textContent = fits ? "" : full.dataset.words;
    if (fits && !field.readOnly) {
      if (!continuing) before = [...before.slice(-MOST_UNDONE), sketch];
      sketch = next;
      written = text;
      if (field.value !== text) {
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }
    }
    show();
    return fits;
  }

  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(surface.getScreenCTM().inverse());
    const within = (at, most) => Math.round(Math.max(0, Math.min(at, most)));
    return [within(x, look.width), within(y, look.height)];
  }

  // --- The tools. Nothing changes until the pointer lifts, since it may yet prove to be a palm.

  const textShapes = () => [...surface.querySelectorAll("text")];

  function isOn(shape, [x, y]) {
    const box = shape.getBBox();
    return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
  }

  function inking(reduced) {
    const [points, colour] = [[], chosen("colour")];
    const live = surface.appendChild(sketches.stroke([colour, "0 0"]));
    return {
      reach(point) {
        points.push(point);
        live.setAttribute("d", `m${sketches.pathOf(reduced(points, false))} 0 0`);
      },
      end: () => change({ strokes: [...sketch.strokes, [colour, sketches.pathOf(reduced(points, true))]] }),
    };
  }

  function erasing() {
    const { strokes, labels } = sketch;
    const marks = [...strokes, ...labels];
    const shapes = [...surface.children].slice(surface.children.length - marks.length);
    const lines = strokes.map(([, path]) => sketches.pointsOf(path));
    const gone = new Set();
    let last = null;

    function rubOut(point) {
      for (const [at, mark] of marks.entries()) {
        if (gone.has(mark) || !(lines[at] ? sketches.isNear(lines[at], point, ERASER) : isOn(shapes[at], point))) continue;
        gone.add(mark);
        shapes[at].remove();
      }
    }

    return {
      reach(point) {
        const from = last ?? point;
        // A quick hand jumps far between two events.
        const steps = Math.ceil(Math.hypot(point[0] - from[0], point[1] - from[1]) / ERASER) || 1;
        for (let step = 1; step <= steps; step++) rubOut(from.map((at, axis) => at + ((point[axis] - at) * step) / steps));
        last = point;
      },
      end() {
        const left = (own) => own.filter((mark) => !gone.has(mark));
        if (gone.size) change({ strokes: left(strokes), labels: left(labels) });
      },
    };
  }

  function labelling() {
    let last = null;
    return {
      reach: (point) => (last = point),
      end() {
        const label = sketch.labels[textShapes().findIndex((shape) => isOn(shape, last))];
        typedLabel = { label, x: label?.[1] ?? last[0], y: label?.[2] ?? Math.max(look.letters, last[1]), isNew: true };
        wording.value = label?.[3] ?? "";
        wording.focus();
        if (!label) surface.append(sketches.stroke([chosen("colour"), `${typedLabel.x} ${typedLabel.y} 0 ${-look.letters}`]));
      },
    };
  }

  const tools = {
    pen: () => inking((points, isDone) => (isDone ? sketches.thinned(points) : points)),
    line: () => inking((points) => [points[0], points[points.length - 1]]),
    label: labelling,
    eraser: erasing,
  };

  let tool = null;
  followPointers(surface, pad, {
    begin(event) {
      endLabel();
      show();
      tool = tools[chosen("tool")]();
      tool.reach(pointOf(event));
    },
    move: (event) => tool.reach(pointOf(event)),
    end: () => tool.end(),
    drop: show,
  });
  // Or the browser would take the focus back from the box for words.
  surface.addEventListener("mousedown", (event) => event.preventDefault());

  function endLabel() {
    typedLabel = null;
    wording.value = "";
  }

  wording.addEventListener("input", () => {
    // With no tap, as from a keyboard, each goes under the last.
    typedLabel ??= { x: look.letters, y: (1 + (sketch.labels.length % 16)) * 1.5 * look.letters, isNew: true };
    const { label, x, y, isNew } = typedLabel;
    const others = sketch.labels.filter((other) => other !== label);
    const typed = wording.value.trim() ? [label?.[0] ?? chosen("colour"), x, Math.round(y), wording.value.trim()] : null;
    if (!change({ labels: typed ? [...others, typed] : others }, !isNew)) return;
    Object.assign(typedLabel, { label: typed, isNew: false });
    const room = typed && Math.floor(look.width - textShapes().pop().getComputedTextLength());
    if (typed && room < x) {
      typed[1] = Math.max(0, room);
      change({}, true);
    }
  });
  wording.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    endLabel();
    show();
  });

  // --- The buttons

  function press(id, action) {
    byId(id)?.addEventListener("click", () => {
      endLabel();
      action();
    });
  }

  press("pad-undo", () => change(before.pop(), true));
  press("pad-clear", () => change({ strokes: [], labels: [] }));
  press("pad-last", () => change(read(field.dataset.last)));
  press("pad-done", () => pad.close());
  press("pad-send", () => {
    pad.close();
    field.form.querySelector(".entry > .primary").click();
  });
  paper.addEventListener("change", () => change(paper.value in look.papers ? { paper: paper.value, figure: "" } : { paper: "blank", figure: paper.value }));
  pad.addEventListener("change", ({ target }) => {
    if (target.name !== "tool") return;
    endLabel();
    show();
  });

  // The pad covers the page, so it repeats the clock and the page's notices, and yields to a pause.
  function keepInStep() {
    if (!pad.open) return;
    if (field.readOnly || !field.isConnected) return pad.close();
    const notices = [...document.querySelectorAll(".from-teacher > div, #support, #trouble, #connection, #notice")].map((notice) => notice.innerText.trim());
    const isWaiting = field.value && field.form.classList.contains("sending");
    const said = [isWaiting && pad.dataset.waiting, ...notices].filter(Boolean).join("\n");
    if (byId("pad-notice").textContent !== said) byId("pad-notice").textContent = said;
    byId("pad-clock").hidden = !byId("clock");
    byId("pad-clock").firstElementChild.textContent = byId("clock")?.textContent;
    byId("pad-clock").classList.toggle("ending", Boolean(byId("clock")?.closest(".ending")));
  }
  setInterval(keepInStep, 250);

  function open(opened) {
    if (pad.open || opened.readOnly) return;
    if (opened !== field || opened.value !== written) {
      // The next message's sketch starts on the same paper.
      const same = opened === field ? { paper: sketch.paper, figure: sketch.figure } : {};
      [field, written, before] = [opened, opened.value, []];
      sketch = read(opened.value || JSON.stringify(same));
    }
    const figures = new Map(figuresFor(field).map((image) => [image.dataset.figure, image.alt]));
    paper.length = Object.keys(look.papers).length;
    paper.append(...[...figures].map(([id, alt]) => new Option(`${paper.dataset.figure} ${alt.slice(0, 60)}`, id)));
    byId("pad-about").replaceChildren(...byId(field.dataset.about).cloneNode(true).children);
    full.textContent = "";
    endLabel();
    show();
    pad.showModal();
    keepInStep();
  }

  return { open, picture: (of) => sketches.sheet(...shapesOf(read(of.value), of)) };
})();
