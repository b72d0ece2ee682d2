// Keeps the sections in step with the address and with the width of the window.

import { currentView, go, viewOf } from "#page/address.js";
import { find } from "#page/dom.js";
import { copier } from "#page/parts.js";
import { connectSearch } from "#page/search.js";
import { conditionsSection } from "#page/sections/conditions.js";
import { driverSection } from "#page/sections/driver.js";
import { driversSection } from "#page/sections/drivers.js";
import { edgesSection } from "#page/sections/edges.js";
import { geneSection } from "#page/sections/gene.js";
import { heatSection } from "#page/sections/heat.js";
import { networkSection, rankingSection } from "#page/sections/network.js";
import { showOmissions } from "#page/sections/omitted.js";
import { responsesSection } from "#page/sections/responses.js";
import { samplesSection } from "#page/sections/samples.js";

const sections = [
  samplesSection,
  responsesSection,
  heatSection,
  driversSection,
  driverSection,
  conditionsSection,
  networkSection,
  rankingSection,
  edgesSection,
  geneSection,
];
for (const { id, present } of sections) {
  if (!present) for (const node of document.querySelectorAll(`#${id}, nav [href="#${id}"]`)) node.remove();
}
/** What each section was last drawn for. @type {Map<Section, string>} */
const drawn = new Map();

/**
 * Puts the focus on a section, from where the Tab key goes on.
 * @type {(section: HTMLElement) => void}
 */
function enter(section) {
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
}

/** @type {(arrive: boolean) => Promise<void>} */
async function update(arrive) {
  const [view, width, focused] = [currentView(), find("main").clientWidth, document.activeElement];
  const [home, href] = [focused.closest("section"), focused.getAttribute("href")];
  for (const section of sections.filter(({ present }) => present)) {
    const key = JSON.stringify([width, section.reads.map((name) => view[name])]);
    if (drawn.get(section) !== key) await section.draw(view);
    drawn.set(section, key);
  }
  const goal = document.getElementById(
    view.at ?? ("gene" in view ? "gene" : "driver" in view ? "driver" : ""),
  );
  if (arrive && goal) {
    goal.scrollIntoView();
    enter(goal);
  } else if (home && !focused.isConnected) {
    const twin =
      document.getElementById(focused.id) ??
      [...home.querySelectorAll("a")].find((link) => link.getAttribute("href") === href);
    if (twin) twin.focus({ preventScroll: true });
    else enter(home);
  }
}

/** Updates wait for each other, since drawing waits for parcels. */
let latest = Promise.resolve();

/** @type {(arrive: boolean) => void} */
function schedule(arrive) {
  document.body.ariaBusy = "true";
  const mine = latest
    .then(() => update(arrive))
    .catch(reportError)
    .then(() => {
      if (latest === mine) document.body.ariaBusy = "false";
    });
  latest = mine;
}

/** The browser restores the place of a view that was seen before. A new address leads to its section. */
function followAddress() {
  schedule(history.state !== "seen");
  history.replaceState("seen", "");
}

document.onclick = (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const changes = viewOf(link.getAttribute("href"));
  // A gene of the graph is followed where it is, and in the direction that the reader is going.
  const { view } = currentView();
  if (link.closest("#network figure"))
    go({ ...changes, view: view === "all" ? undefined : view, at: "network" });
  else if ("gene" in changes) go({ view: undefined, at: undefined, ...changes }, true);
  else go({ at: Object.keys(changes)[0], ...changes }, true);
};

let resizing = 0;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(schedule, 150, false);
});
addEventListener("viewchange", (event) => schedule(/** @type {CustomEvent} */ (event).detail));
addEventListener("popstate", followAddress);

document.body.classList.add("ready");
find("#finder").after(copier("Copy link", () => location.href));
find("#methods .heading").append(copier("Copy the text", () => find("#methods .text").textContent));
connectSearch();
showOmissions();
followAddress();
