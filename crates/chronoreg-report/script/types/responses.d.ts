// Responses and drivers, as `src/data` writes and documents them, and what `script/data` makes of them.

type GeneRow = [
  gene: number,
  change: number,
  q: number | null,
  onset: number,
  peak: number,
  pattern: number | null,
];
type Responder = {
  gene: Gene;
  change: number;
  q: number | null;
  onset: number;
  peak: number;
  pattern: number | null;
};
type Pattern = {
  number: number;
  description: string;
  mean: number[];
  count: number;
  regulators: string[];
  geneSets: string[];
};
type SummaryOf<Row> = {
  name: string;
  control: string | null;
  test: string;
  times: number[];
  tested: number;
  responding: number;
  counts: number[][];
  responders: Row[];
  patterns: Pattern[];
};
type Summary = SummaryOf<GeneRow>;
type Responses = { fdr: number; genes: number[]; summaries: Summary[]; roots: Levels[] };
type Contrast = SummaryOf<Responder> & { index: number; series: Series };
type Comparison = SummaryOf<Responder> & { drivers: Driver[] };

type Regulator = { name: string; gene: Gene | null };
type DriverOf<R, Target> = {
  regulator: R;
  group: R;
  rank: number;
  q: number | null;
  selected: boolean;
  sign: number;
  onset: number[];
  knownTargets: number;
  ownChange: number | null;
  activity: number[];
  sd: number[];
  own: number[];
  targets: Target[];
  respondingTargets: number;
};
type DriverRow = DriverOf<number, number[]>;
type Driver = DriverOf<Regulator, { gene: Gene; probability: number }>;
type RankingOf<R, D> = { story: string | null; ranked: number; shortlist: R[]; drivers: D[] };
type Ranking = RankingOf<Regulator, Driver>;
type Drivers = {
  regulators: [name: string, gene: number | null][];
  rankings: RankingOf<number, DriverRow>[];
};
