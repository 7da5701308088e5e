// A worker that lays a graph out with Graphviz, away from the page.
const graphviz = Viz.instance();

onmessage = async ({ data: { graph }, ports: [answer] }) => {
  try {
    const viz = await graphviz;
    answer.postMessage(JSON.parse(graph).map((part) => viz.renderString(part, { format: "svg" })));
  } catch {
    answer.postMessage(null);
  }
};
