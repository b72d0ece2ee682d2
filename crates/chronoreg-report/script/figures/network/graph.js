// The network as a graph: all of it, or the neighbourhood of a gene.

import { clamp, distinct, extent } from "#base/lists.js";
import { counted, percent, sentences } from "#base/words.js";
import { legend } from "#chart/axes.js";
import { centred, hint, INK, label, link, MUTED, moved, point, stroke, svg } from "#chart/marks.js";
import { addressOf, fullName } from "#data/experiment.js";
import {
  effectText,
  endsOf,
  KINDS,
  network,
  probabilistic,
  sameGene,
  scoreName,
  scoreText,
  verb,
} from "#data/network.js";
import { arrow, arrowKey } from "#figures/network/arrow.js";
import { layOut } from "#figures/network/layout.js";
import { BOX_HEIGHT, route } from "#figures/network/route.js";
import { neighbourhood, overview, widestFan } from "#figures/network/views.js";

/** Hypotheses are paler than selected edges, where there are both. */
const PALE = 0.42;

/**
 * Chooses the edges of a view, and places their genes. Without a `gene` it is the overview.
 * @type {(gene: Gene | null, direction: string, kind: string, width: number) => GraphPlan}
 */
export function planGraph(gene, direction, kind, width) {
  const { pool, opening } = gene
    ? neighbourhood(gene, direction, KINDS[kind], width)
    : overview(KINDS[kind], width);
  const height = Math.round(clamp(200 + (Math.max(opening, pool.length / 2) * 5600) / width, 340, 640));
  const { boxes, room } =
    pool.length > 0 ? layOut(pool, opening, width, height) : { boxes: new Map(), room: 0 };
  return {
    gene,
    direction,
    kind,
    pool: pool.slice(0, room),
    opening: Math.min(opening, room),
    boxes,
    width,
    height,
  };
}

/** @type {(at: Place) => Mark} */
const sameGeneMark = ({ x, y }) => svg("circle", { cx: x, cy: y, r: 3.5, fill: "white", stroke: INK });

/** @type {(width: number, height: number, regulating: boolean, more?: Attributes) => Mark} */
const pill = (width, height, regulating, more = {}) =>
  svg("rect", {
    x: -width / 2,
    y: -height / 2,
    width,
    height,
    rx: regulating ? 4 : height / 2,
    fill: regulating ? "#2b3948" : "#f1f4f7",
    stroke: regulating ? "#2b3948" : "#b9c3ce",
    ...more,
  });

/** @type {(edge: Edge, way: Place[], strongest: number) => Mark} */
function edgeMark(edge, way, strongest) {
  const claim = `${fullName(edge.regulator)} ${verb(edge)} ${fullName(edge.target)}`;
  const kind = network.prior ? (edge.known ? "known" : "new") : null;
  return svg(
    "g",
    {
      class: sentences("edge", verb(edge), kind),
      "data-genes": endsOf(edge)
        .map((gene) => gene.index)
        .join(" "),
      opacity: !edge.selected && network.selected > 0 && PALE,
    },
    hint(
      `${claim}\n${scoreName} ${scoreText(edge)}, effect ${effectText(edge.effect)}${kind ? `, ${kind}` : ""}`,
    ),
    arrow(way, edge, 0.9 + 1.7 * (Math.abs(edge.effect) / strongest || 0)),
    sameGene(edge) && sameGeneMark({ x: (way[0].x + way[1].x) / 2, y: (way[0].y + way[1].y) / 2 }),
  );
}

/** @type {(box: Box, regulating: boolean, followed: boolean) => Mark} */
const nodeMark = ({ gene, text, x, y, width }, regulating, followed) =>
  svg(
    "g",
    { class: "node", transform: `translate(${point(x, y)})`, "data-genes": gene.index },
    link(
      addressOf(gene),
      fullName(gene),
      pill(
        width,
        BOX_HEIGHT,
        regulating,
        followed ? { fill: "#ffd966", stroke: INK, "stroke-width": 2 } : {},
      ),
      label(0, 0, text, { ...centred, fill: regulating && !followed ? "white" : INK }),
    ),
  );

/** @type {(plan: GraphPlan) => string} */
function titleOf({ gene, direction, kind }) {
  const only = kind === "all" ? "" : `, ${kind} edges only`;
  if (gene)
    return `${{ up: "Upstream of", down: "Downstream of", both: "Around" }[direction]} ${gene.label}${only}`;
  return (network.selected > 0 ? "The best edges" : "Leading hypotheses") + only;
}

/** @type {(plan: GraphPlan, shown: Edge[]) => string} */
function captionOf({ gene, kind, width }, shown) {
  const selected = shown.filter((edge) => edge.selected).length;
  return sentences(
    network.selected === 0
      ? "No edge is selected: all are hypotheses, to be taken as ideas to test and not as findings."
      : `${selected} of the ${counted(network.selected, probabilistic ? "selected edge" : "edge")}${
          probabilistic ? `, of which ${percent(network.fdr)} are expected to be false.` : " of the model."
        }`,
    network.selected > 0 && !probabilistic && "This method has no error rate, so all are hypotheses.",
    network.selected > 0 && selected < shown.length && "Pale edges are hypotheses, which were not selected.",
    gene && "Its best edges, over at most two steps.",
    !gene &&
      kind === "all" &&
      shown.at(-1).rank >= shown.length &&
      `A gene shows at most ${widestFan(width)} targets and as many regulators.`,
    network.prior && "A known edge is in the prior, and its score says whether it is at work here.",
    "An edge that is missing may still be real.",
  );
}

/**
 * The first `count` edges of a plan.
 * @type {(plan: GraphPlan, count?: number) => Figure}
 */
export function graph(plan, count = plan.opening) {
  const { pool, width, height } = plan;
  const shown = pool.slice(0, count);
  const boxes = distinct(shown.flatMap(endsOf)).map((gene) => plan.boxes.get(gene));
  const regulators = new Set(shown.map((edge) => edge.regulator));
  const strongest = extent(pool.map((edge) => Math.abs(edge.effect)))[1];
  const lines = shown.map((edge) => {
    const mutual = shown.some((other) => other.regulator === edge.target && other.target === edge.regulator);
    return edgeMark(
      edge,
      route(plan.boxes.get(edge.regulator), plan.boxes.get(edge.target), boxes, mutual),
      strongest,
    );
  });
  const key = legend(
    [
      [arrowKey({ effect: 1 }), "activates"],
      [arrowKey({ effect: -1 }), "represses"],
      network.prior && [arrowKey({ effect: 1, known: true }), "known (new edges have no casing)"],
      [stroke("M0 0H24", MUTED, { "stroke-width": 0.9 }), "small effect"],
      [stroke("M0 0H24", MUTED, { "stroke-width": 2.6 }), "large effect"],
      [moved(12, 0, pill(22, 12, true)), "regulator"],
      [moved(12, 0, pill(22, 12, false)), "target"],
      shown.some(sameGene) && [
        [stroke("M0 0H24", MUTED), sameGeneMark({ x: 12, y: 0 })],
        "probes of one gene",
      ],
      network.selected > 0 &&
        shown.some((edge) => !edge.selected) && [
          svg("g", { opacity: PALE }, arrowKey({ effect: 1 })),
          "hypothesis, not selected",
        ],
    ],
    width,
  );
  return {
    title: titleOf(plan),
    caption: captionOf(plan, shown),
    width,
    height: height + 10 + key.height,
    marks: [
      lines,
      boxes.map((box) => nodeMark(box, regulators.has(box.gene), box.gene === plan.gene)),
      moved(0, height + 10, key.marks),
    ],
  };
}
