// Draw strategies, and light the parts that a turn used.
(() => {
  const script = document.currentScript;
  const WAYS = ["lit", "previous", "displaced"];
  const layouts = new Map(); // A session's turns all show one graph.
  let worker;

  function layOut(graph) {
    if (!layouts.has(graph)) {
      worker ??= new Worker(script.dataset.layout);
      const { port1, port2 } = new MessageChannel();
      layouts.set(graph, new Promise((resolve) => {
        port1.onmessage = ({ data }) => resolve(data);
        worker.addEventListener("error", () => resolve(null));
      }));
      worker.postMessage({ graph }, [port2]);
    }
    return layouts.get(graph);
  }

  async function draw(figure) {
    const { graph } = figure.dataset;
    const parts = await layOut(graph);
    if (graph !== figure.dataset.graph) return; // It changed meanwhile.
    if (!parts) return figure.replaceChildren(byId("words-undrawn").textContent);
    figure.replaceChildren(...parts.map(asElement));
    light(figure);
  }

  function asElement(text) {
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    for (const title of svg.querySelectorAll("title")) title.remove();
    svg.style.setProperty("--natural", `${svg.viewBox.baseVal.width}px`);
    return svg;
  }

  function light(figure) {
    const lights = JSON.parse(figure.closest("[data-lights]")?.dataset.lights ?? "null");
    figure.classList.toggle("traced", Boolean(lights));
    for (const part of figure.querySelectorAll(".node, .edge")) {
      for (const way of WAYS) part.classList.toggle(way, Boolean(lights?.[way].some((it) => part.classList.contains(it))));
    }
    // On a phone the graph is wider than its frame.
    const lit = figure.querySelector(".intent.lit")?.getBoundingClientRect();
    if (lit) figure.scrollLeft += lit.x + lit.width / 2 - figure.getBoundingClientRect().x - figure.clientWidth / 2;
  }

  const inView = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      inView.unobserve(target);
      draw(target);
    }
  }, { rootMargin: "50%" });

  // The workbench's own graph follows the form, and the turn that was opened last.
  const main = byId("graph");

  function follow(trace) {
    if (!main) return;
    if (trace) main.dataset.lights = trace.dataset.lights;
    else delete main.dataset.lights;
    light(main);
  }

  const lastOpenTrace = () => [...document.querySelectorAll("#panel-try:not([hidden]) .trace[open]")].pop();

  onContent((root) => {
    for (const figure of root.querySelectorAll("[data-graph]")) inView.observe(figure);
    if (!main) return;
    const graph = document.querySelector("[data-new-graph]")?.dataset.newGraph;
    main.classList.toggle("stale", !graph);
    if (graph && graph !== main.dataset.graph) {
      main.dataset.graph = graph;
      draw(main);
    }
    if (root.id !== "review") follow(lastOpenTrace());
  });
  document.addEventListener("tab", () => follow(lastOpenTrace()));
  document.addEventListener("toggle", ({ target }) => {
    if (target.matches("#panel-try:not([hidden]) .trace")) follow(target.open ? target : lastOpenTrace());
  }, true);

  on("click", "[data-enlarge]", (button) => {
    button.setAttribute("aria-pressed", button.closest(".bench").classList.toggle("enlarged"));
  });
})();
