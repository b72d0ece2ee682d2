// The graph with its controls, and the figures of the whole ranking.

import { counted, probability, sentences, whole } from "#base/words.js";
import { fitted } from "#chart/text.js";
import { network, probabilistic, scoreName, scoreText } from "#data/network.js";
import { hiddenEdges } from "#figures/network/check.js";
import { errorRate } from "#figures/network/errors.js";
import { graph, planGraph } from "#figures/network/graph.js";
import { hubs } from "#figures/network/hubs.js";
import { go } from "#page/address.js";
import { field, fill, find } from "#page/dom.js";
import { exhibit } from "#page/exhibit.js";
import { press } from "#page/parts.js";
import { kindOf } from "#page/sections/edges.js";
import { chosenGene } from "#page/sections/gene.js";

/** The cut-off that the reader set, which holds until the view changes. */
const cut = { view: "", count: 0 };

/** @type {(check: Check) => string} */
function priorNote({ sentence, informative, sources, names }) {
  const share = ({ edges, at_work, weight }, k) =>
    `About ${whole(at_work)} of the ${counted(edges, "edge")} of ${names[k]} are at work${sources.length > 1 ? ` (weight ${weight.toFixed(2)})` : ""}.`;
  return sentences(sentence, ...(informative ? sources.map(share) : []));
}

/**
 * The pointer on a gene dims all but its own edges.
 * @type {(event: PointerEvent) => void}
 */
function spotlight(event) {
  const gene = /** @type {Element} */ (event.target).closest(".node")?.getAttribute("data-genes");
  const marks = [...find("#graph").querySelectorAll("[data-genes]")];
  const genesOf = (mark) => mark.getAttribute("data-genes").split(" ");
  const lit = new Set(
    marks
      .map(genesOf)
      .filter((genes) => genes.includes(gene))
      .flat(),
  );
  for (const mark of marks) {
    const own = mark.matches(".node") ? lit.has(genesOf(mark)[0]) : genesOf(mark).includes(gene);
    mark.classList.toggle("dim", gene !== undefined && !own);
  }
}

/** @type {(plan: GraphPlan) => Promise<void>} */
function showCut(plan) {
  const shown = plan.pool.slice(0, field("#cut").valueAsNumber);
  const weakest = shown.reduce((a, b) => (b.score <= a.score ? b : a));
  const doubtful = shown.filter((edge) => !edge.selected).length;
  const entire = !plan.gene && plan.kind === "all";
  fill(
    find("#network output"),
    entire && shown.length <= weakest.rank
      ? `${shown.length} of the best ${counted(weakest.rank + 1, "edge")}`
      : counted(shown.length, "edge"),
    doubtful > 0 && network.selected > 0 && ` (${doubtful} not selected)`,
    ` · lowest ${scoreName.toLowerCase()} ${scoreText(weakest)}`,
    entire && probabilistic && ` · expected false share ${probability(weakest.q)}`,
  );
  return exhibit(find("#graph"), () => graph(plan, shown.length));
}

/** @type {Section} */
export const networkSection = {
  id: "network",
  present: network !== null,
  reads: ["gene", "view", "edges"],
  async draw(view) {
    fill(find("#check"), network.check && priorNote(network.check));
    const gene = chosenGene(view);
    const asked = ["all", "up", "down", "both"].includes(view.view)
      ? view.view
      : "gene" in view
        ? "both"
        : "all";
    const [direction, kind] = [gene ? asked : "all", kindOf(view)];
    fill(find("#directions [value=both]"), `Around ${fitted(gene?.label ?? "a gene", 90)}`);
    press(find("#directions"), direction, (value) => go({ gene: gene?.id, view: value, at: "network" }));
    press(find("#network .kinds"), kind, (value) => go({ edges: value, at: "network" }));
    find("#network .kinds").hidden = !network.prior;

    const [place, slider] = [find("#graph"), field("#cut")];
    const plan = planGraph(
      direction === "all" ? null : gene,
      direction,
      kind,
      place.parentElement.querySelector(".controls").clientWidth,
    );
    slider.disabled = plan.pool.length < 2;
    if (plan.pool.length === 0) {
      fill(find("#network output"), "There is no edge to show here.");
      return exhibit(place, () => null);
    }
    const name = JSON.stringify([plan.gene?.id, direction, kind]);
    slider.max = String(plan.pool.length);
    slider.valueAsNumber = cut.view === name ? cut.count : plan.opening;
    slider.oninput = () => {
      Object.assign(cut, { view: name, count: slider.valueAsNumber });
      showCut(plan);
    };
    place.onpointermove = place.onpointerleave = spotlight;
    await showCut(plan);
  },
};

/** @type {Section} */
export const rankingSection = {
  id: "ranking",
  present: network !== null,
  reads: [],
  async draw() {
    await exhibit(find("#hubs"), hubs);
    await exhibit(find("#errors"), errorRate);
    await exhibit(find("#hidden"), hiddenEdges);
  },
};
