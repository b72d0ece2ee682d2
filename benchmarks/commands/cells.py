"""Fits 20,000 genes in 100,000 sparse cells from an AnnData, and prints a row of figures as JSON.

It is a process of its own, so that its peak memory is that of the matrix, Python and the fit alone.
"""

import json
import resource
import sys
import time
import warnings

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

import chronoreg

GENES, REGULATORS, CELLS = 20_000, 1600, 100_000
READS_A_CELL = 1500
# Drawing every cell would take longer than the fit, so each sample repeats this many.
DISTINCT = 100


def experiment(design: str) -> tuple[anndata.AnnData, list[str]]:
    """Two series of six times in two cultures, as cells with a "time" or a "pseudotime"."""
    data = chronoreg.generate(
        genes=GENES, regulators=REGULATORS, series=2, times=6, replicates=2, values="linear"
    )
    random, sheet = np.random.default_rng(0), data.samples.set_index("sample")
    shares = data.expression[sheet.index].clip(lower=0).pipe(lambda table: table / table.sum()).T.to_numpy()
    drawn = (random.multinomial(READS_A_CELL, share, DISTINCT).astype(np.float32) for share in shares)
    distinct = sparse.vstack([sparse.csr_matrix(counts) for counts in drawn], "csr")
    origins = random.integers(distinct.shape[0], size=CELLS)
    obs = sheet.iloc[origins // DISTINCT].set_axis([f"cell{number}" for number in range(CELLS)])
    if design == "pseudotime":
        obs = obs[["series"]].assign(pseudotime=obs["time"] + random.random(CELLS))
    return anndata.AnnData(distinct[origins], obs, pd.DataFrame(index=data.expression.index)), data.regulators


def main() -> None:
    """Runs the design that the argument names."""
    warnings.simplefilter("ignore", chronoreg.ChronoregWarning)
    adata, regulators = experiment(sys.argv[1])
    row: dict[str, object] = {"cells with a": sys.argv[1]}
    for work, network in {"responses": False, "with the network": True}.items():
        start = time.perf_counter()
        chronoreg.infer(adata, regulators=regulators, network=network)
        row[f"{work}, wall s"] = time.perf_counter() - start
    row["matrix, MiB"] = sum(part.nbytes for part in (adata.X.data, adata.X.indices, adata.X.indptr)) // 2**20
    row["peak, MiB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // (
        2**20 if sys.platform == "darwin" else 2**10
    )
    print(json.dumps(row))


if __name__ == "__main__":
    main()
