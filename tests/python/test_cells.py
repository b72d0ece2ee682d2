"""Single cells are pooled, in whatever form they come."""

import anndata
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import io, sparse

import chronoreg

QUICK = {"network": False, "control": "none"}


@pytest.fixture(scope="module")
def cells():
    """Thirty cells of each of 24 samples, with 200 reads each."""
    data = chronoreg.generate(genes=400, series=2, times=6, replicates=2, values="linear", stimulated=0.3)
    obs = data.samples.loc[data.samples.index.repeat(30)].rename(columns={"sample": "origin"})
    levels = data.expression[obs.origin].clip(lower=0)
    counts = np.random.default_rng(0).multinomial(200, (levels / levels.sum()).T.to_numpy())
    obs.index = [f"cell{number}" for number in range(len(obs))]
    obs["replicate"] = obs.replicate.astype(str)
    return anndata.AnnData(sparse.csr_matrix(counts.astype(np.float32)), obs, data.expression[[]])


def sheet(cells):
    return cells.obs.drop(columns="origin").rename_axis("sample")


def by_hand(cells, values, how):
    """The responses of samples that pandas has pooled."""
    table = pd.DataFrame(values, cells.obs.origin, cells.var_names).groupby("origin").agg(how).T
    samples = cells.obs.drop_duplicates().rename(columns={"origin": "sample"})
    scale = "counts" if how == "sum" else "linear"
    return chronoreg.infer(table, samples=samples, scale=scale, **QUICK).responses


def agree(fit, expected):
    assert expected.responds.sum() > 5
    assert_frame_equal(fit.responses, expected, rtol=1e-4)


@pytest.mark.parametrize("store", [sparse.csr_matrix, sparse.csc_array, lambda matrix: matrix.toarray()])
def test_counts_are_summed_by_sample(cells, store):
    given = anndata.AnnData(store(cells.X), sheet(cells), cells.var)
    fit = chronoreg.infer(given, **QUICK)
    assert "720 in 24 pools of 30; counts are summed" in fit.reading
    agree(fit, by_hand(cells, cells.X.toarray().astype(float), "sum"))


def test_files_are_pooled_alike(cells, command, tmp_path):
    expected = by_hand(cells, cells.X.toarray().astype(float), "sum")
    anndata.AnnData(cells.X, sheet(cells), cells.var).write_h5ad(tmp_path / "cells.h5ad")
    agree(chronoreg.infer(tmp_path / "cells.h5ad", **QUICK), expected)
    agree(chronoreg.infer(anndata.read_h5ad(tmp_path / "cells.h5ad", backed="r"), **QUICK), expected)

    (folder := tmp_path / "10x").mkdir()
    io.mmwrite(folder / "matrix.mtx", cells.X.T)
    (folder / "features.tsv").write_text("\n".join(cells.var_names))
    (folder / "barcodes.tsv").write_text("\n".join(cells.obs_names))
    sheet(cells).to_csv(tmp_path / "cells.csv")
    flags = ["--no-network", "--no-report", "--control=none", "-o", tmp_path / "out"]
    command("infer", folder, "--samples", tmp_path / "cells.csv", *flags)
    agree(chronoreg.load(tmp_path / "out"), expected)


def test_logarithms_are_undone_before_the_mean(cells):
    normalised = cells.X.astype(float) * 50
    fit = chronoreg.infer(anndata.AnnData(normalised.log1p(), sheet(cells), cells.var), **QUICK)
    # Rounding breaks the ties between genes, which moves the estimates a little.
    both = fit.responses.merge(
        by_hand(cells, normalised.toarray(), "mean").query("responds"), on=["gene", "series"]
    )
    assert len(both) > 5
    assert (both.log2_fold_change_x / both.log2_fold_change_y - 1).abs().quantile(0.9) < 0.03


def test_a_gap_is_no_zero(cells):
    values = cells.X.toarray() * 50.5
    values[::3, ::2] = np.nan
    fit = chronoreg.infer(anndata.AnnData(values, sheet(cells), cells.var), scale="linear", **QUICK)
    agree(fit, by_hand(cells, values.astype(float), "mean"))


def test_a_sample_of_a_few_cells_is_left_out(cells):
    with pytest.warns(chronoreg.ChronoregWarning, match=r"too few cells are left out: .* \(2\)"):
        reading = chronoreg.inspect(cells[28:], samples=sheet(cells)[28:])
    assert "690 in 23 pools of 30" in reading


def test_the_user_has_the_last_word(cells):
    assert "pools" not in chronoreg.inspect(cells, samples=sheet(cells), pool_cells=False)
    few = {"expression": cells[::6], "samples": sheet(cells)[::6], "scale": "linear"}
    assert "pools" not in chronoreg.inspect(**few)
    assert "24 pools of 5" in chronoreg.inspect(**few, pool_cells=True)


def test_pools_along_pseudotime_keep_the_course_of_each_gene():
    data = chronoreg.generate(genes=30, series=2, times=300, half_life=25)
    given = {"expression": data.expression, "samples": data.samples.rename(columns={"time": "pseudotime"})}
    pooled, single = (chronoreg.infer(**given, pool_cells=pool, **QUICK) for pool in (True, False))
    assert "600 in 192 pools of 3 to 4" in pooled.reading
    assert "600 cells" in single.reading
    both = pooled.responses.merge(single.responses, on=["gene", "series"])
    assert both.log2_fold_change_x.corr(both.log2_fold_change_y) > 0.9


@pytest.mark.parametrize("clock", ["time", "pseudotime"])
def test_a_matrix_too_large_to_be_dense_is_read(clock):
    random, shape = np.random.default_rng(0), (10_000, 51_000)
    places = random.integers(shape[0], size=200_000), random.integers(100, size=200_000)
    matrix = sparse.csr_matrix((np.ones(200_000, np.float32), places), shape)
    times = np.arange(shape[0]) % 4 if clock == "time" else random.random(shape[0])
    huge = anndata.AnnData(matrix, pd.DataFrame({clock: times}).rename(index="cell{}".format))
    assert "10000 in " in chronoreg.inspect(huge)
    with pytest.raises(ValueError, match="past the limit"):
        chronoreg.inspect(huge, pool_cells=False)
