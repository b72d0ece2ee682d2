// A gene's equation, with what each of its symbols means.

import { timeText } from "#data/experiment.js";
import { network, probabilistic } from "#data/network.js";
import { html } from "#page/dom.js";
import { code } from "#page/parts.js";

/** @type {() => string[][]} */
const meanings = () => [
  ["activity(", "activity(x)", "the activity of x, estimated from its known targets."],
  [
    "delayed(",
    "delayed(x)",
    `x as a protein would follow it: dp/dt = (x − p) / lag, with a lag of ${timeText(network.lag)}.`,
  ],
  ["sigmoid(", "sigmoid(x)", "1 / (1 + exp(−x)), a response that levels off at both ends."],
  [
    "stimulus(",
    "stimulus(t)",
    `a direct effect of the treatment, with its own strength in each series, ${
      network.stimulusDuration === null
        ? "from the start on"
        : `for the first ${timeText(network.stimulusDuration)}`
    }.`,
  ],
  [" dW", "dW", "random noise: the step of a Wiener process."],
  ["(k-1)", "k", "the number of the time step."],
];

/** @type {(equation: string) => unknown} */
export const equationOf = (equation) => [
  html("h3", {}, "Equation"),
  html("code", { class: "equation" }, equation),
  html(
    "ul",
    { class: "symbols" },
    probabilistic &&
      html(
        "li",
        {},
        "A gene's name stands for its level, in standard deviations from its mean. The first number is its decay rate.",
      ),
    meanings().map(
      ([sign, symbol, meaning]) => equation.includes(sign) && html("li", {}, code(symbol), ` is ${meaning}`),
    ),
  ),
];
