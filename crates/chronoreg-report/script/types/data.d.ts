// The parcels, as `src/data` writes and documents them, and what `script/data` makes of them.

type Levels = [low: number, step: number, text: string];

type Experiment = {
  genes: [id: string, symbol: string | null, status: number][];
  statuses: [reason: string, usable: boolean][];
  series: [name: string, times: number[], control: boolean][];
  order: number[];
  block: number;
  timeUnit: string | null;
  pseudotime: boolean;
};
/** Its `place` is in the order of the blocks. */
type Gene = {
  index: number;
  id: string;
  symbol: string | null;
  label: string;
  status: string;
  usable: boolean;
  place: number;
};
type Series = { index: number; name: string; times: number[]; control: boolean; colour: string };

type SampleOf<S> = {
  name: string;
  series: S | null;
  time: number | null;
  batch: string | null;
  depth: number | null;
  quartiles: number[];
  place: number[];
  flag: string | null;
};
type Sample = SampleOf<Series>;
type Quality = { samples: SampleOf<number>[]; total: number; genes: number; explained: number[] };

type Check = {
  informative: boolean;
  hidden: number;
  called: number;
  recovered: number;
  curve: number[][];
  sentence: string;
  names: string[];
  sources: { weight: number; edges: number; at_work: number }[];
};
type Network = {
  check: Check | null;
  fdr: number | null;
  prior: boolean;
  edges: number[][];
  leading: number;
  scored: number;
  selected: number;
  fitted: number;
  hubs: number[][];
  figureNames: string[];
  lag: number | null;
  stimulusDuration: number | null;
};
type Edge = {
  rank: number;
  regulator: Gene;
  target: Gene;
  score: number;
  effect: number;
  sd: number;
  q: number | null;
  selected: boolean;
  known: boolean;
  throughActivity: boolean;
};

type FitOf<L, Part> = {
  equation: string;
  rSquared: number | null;
  figures: (number | string | null)[];
  rivals: [number, number[][]][];
  times: number[][];
  fitted: L;
  sd: L;
  regulation: L;
  extracted: L | null;
  parts: Part[];
};
type Fit = FitOf<number[][], { gene: Gene; levels: number[][] }>;
type DetailOf<L, F> = {
  sampled: number[][];
  observed: L;
  measurements: number;
  levelName: string;
  fit: F | null;
  responses: ([boolean, GeneRow] | null)[];
  changes: Levels;
  changeSds: Levels;
};
type PackedDetail = DetailOf<Levels, FitOf<Levels, [number, Levels]>>;
type Detail = DetailOf<number[][], Fit> & { gene: Gene; series: Series[] };
