"""Where priors come from: a genome and motifs, or their publishers."""

from __future__ import annotations

import pathlib
from typing import Literal, overload

import pandas as pd

from . import _convert
from ._convert import Path
from ._workflow import call


def scan(
    *,
    motifs: Path,
    genome: Path | None = None,
    annotation: Path | None = None,
    promoters: Path | None = None,
    regions: Path | None = None,
    upstream: int | None = None,
    downstream: int | None = None,
    top: int | None = None,
    keep_unmatched: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> pd.DataFrame:
    """Make a prior from sequence, for `infer(prior=...)`.

    Parameters
    ----------
    motifs
        A file in JASPAR or MEME format.
    genome, annotation
        FASTA, and GFF3 or GTF. Any file may be gzipped.
    promoters
        In place of the genome, FASTA whose records are named after their genes.
    regions
        A BED file of the only regions to scan, such as open chromatin.
    upstream, downstream
        The bases of a promoter before (1,000) and after (100) the start of transcription.
    top
        The most promoters (300) that a factor keeps.
    keep_unmatched
        Whether to keep factors that are not in the annotation, under their own names.
    """
    files = {"motifs": motifs, "genome": genome, "annotation": annotation}
    files |= {"promoters": promoters, "regions": regions}
    tables = {role: _convert.path(file) for role, file in files.items() if file is not None}
    options = {"upstream": upstream, "downstream": downstream, "top": top, "keep_unmatched": keep_unmatched}
    output = call("scan", None, options, tables=tables, threads=threads, progress=progress)
    prior: pd.DataFrame = output["prior.tsv"]
    return prior


@overload
def cache(action: Literal["list"] = "list", organism: str | None = None) -> pd.DataFrame: ...
@overload
def cache(
    action: Literal["fetch", "path"], organism: str | None = None, *, force: bool = False
) -> pathlib.Path: ...
def cache(
    action: str = "list", organism: str | None = None, *, force: bool = False
) -> pd.DataFrame | pathlib.Path:
    """The published files behind `infer(organism=...)`, for "human" or "mouse".

    "list" gives a row a file, with its state, terms and checksum. "fetch" gets those that are missing, or
    all with `force`, and returns their folder, as "path" does. The variable `CHRONOREG_CACHE` names another
    folder, and `CHRONOREG_MIRROR` an address to fetch from.
    """
    [part] = call("cache", None, {"action": action, "organism": organism, "force": force}).values()
    return part if isinstance(part, pd.DataFrame) else pathlib.Path(part.removesuffix("\n"))
