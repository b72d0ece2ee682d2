// The types of drawings and of the page. They are checked, but not shipped.

type Attributes = Record<string, string | number | boolean | null | undefined>;
type Mark = { tag: string; attributes: Record<string, string>; children: (Mark | string)[] };
type Place = { x: number; y: number };
type Scale = ((value: number) => number) & { ticks: number[] };
type Clock = { name: string; stretched: boolean };
/** The entries of a legend, each a mark and its name. Whatever else the list holds is left out. */
type Key = unknown[];
type Drawing = { width: number; height: number; marks: unknown };
/** The caption says how to read the figure, and what it does not show. */
type Figure = Drawing & { title: string; caption: string };
/** The vertical axis spans the `levels`. */
type Layer = { levels: number[]; draw: (x: Scale, y: Scale) => unknown };
type Panel = { title?: string | null; notes?: string[]; href?: string; times: number[]; layers: Layer[] };
/** A `named` row keeps its name where not all can. */
type HeatRow = {
  name: string;
  title: string;
  href: string;
  levels: number[][];
  named?: boolean;
  group?: string;
};

type Box = Place & { gene: Gene; text: string; width: number };
type GraphPlan = {
  gene: Gene | null;
  direction: string;
  kind: string;
  pool: Edge[];
  opening: number;
  boxes: Map<Gene, Box>;
  width: number;
  height: number;
};

type FigureRequest = {
  name: string;
  genes: number[];
  regulator: string | null;
  series: string[];
  edges: string;
  width: number;
};
type Simulation = {
  title: string;
  caption: string;
  times: number[];
  from: number;
  timeName: string;
  levelName: string;
  /** A run is its values, and the two ends of their intervals. */
  genes: { name: string; runs: number[][][]; observed: number[][] }[];
};

/** What the address says. */
type View = Record<string, string | undefined>;
/** It is drawn again when the width changes, or a part of the view that it `reads`. */
type Section = { id: string; present: boolean; reads: string[]; draw: (view: View) => void | Promise<void> };
/** A `falling` column sorts its highest keys first. */
type Column<Row> = {
  name: string;
  cell: (row: Row) => unknown;
  key: (row: Row) => string | number | null;
  numeric?: boolean;
  falling?: boolean;
};
