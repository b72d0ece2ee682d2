"""`chronoreg scan`: its speed beside MOODS, its memory on a large genome, and its edges against known ones.

KNOWLEDGE holds `motifs/`, `yeast/` and `ecoli/`, as the README of this folder describes.
"""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from . import peers
from .program import Chronoreg, parser
from .responses import ranks
from .responses.bench import Bench, Study
from .tables import read, show

Row = dict[str, object]
PROMOTERS, LENGTH = 20_000, 1000
CHROMOSOMES, CHROMOSOME_LENGTH, LINE = 12, 250_000_000, 100
PARTS = ["speed", "memory", "accuracy", "drivers"]
FEWEST_TARGETS = 5
TRUTHS = {
    "yeast": ("jaspar2024_core_fungi.jaspar", ["brent_binding.tsv", "yeastract.tsv"]),
    "ecoli": ("ecoli_swissregulon.meme", ["regulondb.tsv"]),
}


def _random_lines(count: int, length: int) -> list[bytes]:
    letters = np.frombuffer(b"ACGT", np.uint8)[np.random.default_rng(1).integers(4, size=(count, length))]
    return [row.tobytes() + b"\n" for row in letters]


def speed(chronoreg: Chronoreg, knowledge: Path, scratch: Path) -> Iterator[Row]:
    """Random promoters and JASPAR's vertebrate motifs."""
    motifs, promoters = knowledge / "motifs/jaspar2024_core_vertebrates.jaspar", scratch / "promoters.fa"
    lines = _random_lines(PROMOTERS, LENGTH)
    promoters.write_bytes(b"".join(b">gene%d\n%s" % record for record in enumerate(lines)))
    scan = ["scan", "--motifs", motifs, "--promoters", promoters, "-o", scratch / "prior.tsv"]
    for threads in (1, 2):
        yield {
            "program": f"chronoreg, threads: {threads}",
            **vars(chronoreg.cost(*scan, "--threads", threads)),
        }
    whole, alone = peers.moods(motifs, promoters)
    yield {"program": "MOODS", **vars(whole)}
    yield {"program": "MOODS, its scan alone", "cpu": alone}


def memory(chronoreg: Chronoreg, knowledge: Path, scratch: Path) -> Iterator[Row]:
    """A genome of three billion bases, with 20,000 genes."""
    genome, annotation = scratch / "genome.fa", scratch / "genes.gff3"
    block, each = b"".join(_random_lines(10_000, LINE)), PROMOTERS // CHROMOSOMES + 1
    with genome.open("wb") as bases, annotation.open("w") as genes:
        for chromosome in range(CHROMOSOMES):
            bases.write(b">%d\n" % chromosome)
            bases.writelines([block] * (CHROMOSOME_LENGTH // (10_000 * LINE)))
            for start in range(5000, CHROMOSOME_LENGTH - 30_000, CHROMOSOME_LENGTH // each):
                genes.write(
                    f"{chromosome}\t.\tgene\t{start}\t{start + 30_000}\t.\t+\t.\tID={chromosome}_{start}\n"
                )
    motifs = knowledge / "motifs/jaspar2024_core_vertebrates.jaspar"
    files = ["--motifs", motifs, "--genome", genome, "--annotation", annotation, "-o", scratch / "prior.tsv"]
    yield {"program": "chronoreg", **vars(chronoreg.cost("scan", *files, "--keep-unmatched", "--threads", 1))}


def _scan(chronoreg: Chronoreg, knowledge: Path, organism: str, scratch: Path) -> Path:
    folder, output = knowledge / organism, scratch / "prior.tsv"
    files = ["--genome", folder / "genome.fa.gz", "--annotation", folder / "genes.gff3"]
    chronoreg.text("scan", "--motifs", knowledge / "motifs" / TRUTHS[organism][0], *files, "-o", output)
    return output


def accuracy(chronoreg: Chronoreg, knowledge: Path, scratch: Path) -> Iterator[Row]:
    """For each factor, the share of its edges that are known, over the share among all genes."""
    for organism, (_, truths) in TRUTHS.items():
        folder, output = knowledge / organism, _scan(chronoreg, knowledge, organism, scratch)
        prior, genes = read(output), (folder / "genes.gff3").read_text().count("\tgene\t")
        for truth in truths:
            known = read(folder / truth)
            suffix = "" if known["target"].isin(prior["target"]).any() else "_symbol"
            targets = known.groupby("regulator")["target"].agg(set).to_dict()
            shares = [
                [edges[f"target{suffix}"].head(top).isin(targets[factor]).mean() for top in (20, len(edges))]
                + [len(targets[factor]) / genes]
                for factor, edges in prior.groupby(f"regulator{suffix}")
                if len(targets.get(factor, ())) >= FEWEST_TARGETS
            ]
            best, every, chance = np.mean(shares, axis=0)
            row: Row = {"truth": f"{organism}/{truth}", "factors": len(shares)}
            yield row | {"known of the best 20": best, "of all": every, "by chance": chance}


def drivers(chronoreg: Chronoreg, knowledge: Path, scratch: Path, stress: Path) -> Iterator[Row]:
    """The typical rank of the drivers of yeast's stress responses, with a scan as the only prior."""
    prior = _scan(chronoreg, knowledge, "yeast", scratch)
    study = Study("yeast_stress", stress / "expression.tsv", stress / "samples.tsv", prior)
    [found] = Bench(chronoreg, stress.parent, knowledge, scratch, 1, 1, False).infer(study, "drivers")
    # An unmeasured regulator goes by its symbol.
    ids = read(prior).set_index("regulator_symbol")["regulator"].to_dict()
    found["regulator"] = [ids.get(name, name) for name in found["regulator"]]
    regulators = set(found["regulator"])
    rank = ranks.typical_rank(found, read(stress / "drivers.tsv"), regulators)
    yield {"set": study.name, "regulators": len(regulators), "typical rank": rank}


def main() -> None:
    """Runs the parts asked for."""
    line = parser("scan", __doc__)
    line.add_argument("data", type=Path, help="the folder of real experiments")
    line.add_argument("knowledge", type=Path, help="the folder of public priors, genomes and motifs")
    line.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = line.parse_args()
    parts: dict[str, Callable[[Chronoreg, Path, Path], Iterator[Row]]]
    parts = {"speed": speed, "memory": memory, "accuracy": accuracy}
    parts["drivers"] = partial(drivers, stress=options.data / "yeast_stress")
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            show(
                f"Scan: {name}",
                pd.DataFrame(parts[name](options.chronoreg, options.knowledge, Path(scratch))),
            )


if __name__ == "__main__":
    main()
