"""Every form of one table gives one network."""

import anndata
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import sparse

import chronoreg


def same(one, other):
    assert_frame_equal(one.edges, other.edges, check_exact=True)


def laid_out(frame, order):
    return pd.DataFrame(np.array(frame.to_numpy(), order=order), frame.index, frame.columns, copy=False)


FORMS = {
    "C order": lambda table: laid_out(table, "C"),
    "Fortran order": lambda table: laid_out(table, "F"),
    "transposed, C order": lambda table: laid_out(table.T, "C"),
    "transposed, Fortran order": lambda table: laid_out(table.T, "F"),
    "reversed": lambda table: table.iloc[::-1, ::-1],
    "unnamed index": lambda table: table.rename_axis(None),
    "ids in a column": lambda table: table.reset_index(),
    "ids in a column, shuffled": lambda table: table.reset_index().sample(frac=1, random_state=0),
    "nullable": lambda table: table.astype("Float64"),
    "objects": lambda table: table.astype(object),
    "long": lambda table: table.reset_index().melt("gene", var_name="sample"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_dataframe_in_any_form(data, net, form):
    table = FORMS[form](data.expression)
    before = table.copy()
    same(chronoreg.infer(table, samples=data.samples, regulators=data.regulators), net)
    assert_frame_equal(table, before, check_exact=True)


def test_times_beside_the_values(data, net):
    sheet = data.samples.set_index("sample")
    beside = sheet.join(data.expression.T)
    same(chronoreg.infer(beside, regulators=data.regulators), net)
    same(chronoreg.infer(beside.reset_index(drop=True), regulators=data.regulators), net)
    levels = pd.MultiIndex.from_frame(sheet.loc[data.expression.columns])
    same(chronoreg.infer(data.expression.set_axis(levels, axis=1), regulators=data.regulators), net)


def test_sheets_and_lists_in_any_form(data, net):
    mask = pd.Series(data.expression.index.isin(data.regulators), data.expression.index)
    durations = data.samples.assign(time=pd.to_timedelta(data.samples.time, unit="h"))
    for samples, regulators in [
        (data.samples.set_index("sample"), set(data.regulators)),
        (data.samples.set_index("sample").rename_axis(None), np.array(data.regulators)),
        (data.samples.sample(frac=1, random_state=0), pd.Series(data.regulators)),
        (data.samples.astype({"series": "category"}), pd.DataFrame({"tf": data.regulators})),
        (durations, mask),
    ]:
        same(chronoreg.infer(data.expression, samples=samples, regulators=regulators), net)


def test_numbers_as_ids(data, net):
    ids = {gene: 1000 + at for at, gene in enumerate(data.expression.index)}
    table, regulators = data.expression.rename(index=ids), [ids[gene] for gene in data.regulators]
    for form in (table, table.rename_axis(None), table.reset_index()):
        numbered = chronoreg.infer(form, samples=data.samples, regulators=regulators, method="sde")
        assert set(numbered.genes.gene) == set(map(str, ids.values()))
        assert len(numbered.trace(regulators[0], downstream=True)) > 0


def test_gaps_priors_and_decay_rates(command, data, inputs, tmp_path):
    table = data.expression.mask(np.random.default_rng(0).random(data.expression.shape) < 0.03)
    prior = data.gold.sample(10, random_state=0)
    rates = pd.Series([0.5, 2.0], data.expression.index[:2], name="half_life")
    table.to_csv(tmp_path / "table.csv")
    prior.to_csv(tmp_path / "prior.csv", index=False)
    rates.to_csv(tmp_path / "rates.csv")
    extras = ["--prior", tmp_path / "prior.csv", "--decay-rates", tmp_path / "rates.csv"]
    command("infer", tmp_path / "table.csv", *inputs[1:], *extras, "-o", tmp_path / "out")
    given = {"samples": data.samples, "regulators": data.regulators, "prior": prior, "decay_rates": rates}
    same(chronoreg.infer(table.astype("Float64"), **given), chronoreg.load(tmp_path / "out"))


@pytest.fixture
def adata(data):
    obs = data.samples.set_index("sample").rename(columns={"time": "hours", "series": "drug"})
    obs = obs.astype({"drug": "category"}).assign(n_genes=range(len(obs)))
    return anndata.AnnData(data.expression.T.loc[obs.index], obs)


KEYS = {"time_key": "hours", "series_key": "drug"}


@pytest.mark.parametrize(
    "store", [np.ascontiguousarray, np.asfortranarray, sparse.csr_matrix, sparse.csc_array]
)
def test_an_anndata(adata, data, net, store):
    values = adata.X
    adata.layers["log"], adata.X = store(values), np.zeros_like(values)
    before = adata.copy()
    found = chronoreg.infer(adata, layer="log", regulators=data.regulators, **KEYS)
    same(found, net)
    assert "in obs, in h" in found.reading
    assert_frame_equal(adata.obs, before.obs)
    assert_frame_equal(adata.to_df("log"), before.to_df("log"), check_exact=True)


def test_views_and_files(adata, data, net, tmp_path):
    view = adata[::-1]
    same(chronoreg.infer(view, regulators=data.regulators, **KEYS), net)
    assert view.is_view
    adata.X = sparse.csr_matrix(adata.X)
    adata.write_h5ad(tmp_path / "a.h5ad")
    same(chronoreg.infer(tmp_path / "a.h5ad", regulators=data.regulators, **KEYS), net)
    backed = anndata.read_h5ad(tmp_path / "a.h5ad", backed="r")
    same(chronoreg.infer(backed, samples=data.samples, regulators=data.regulators), net)


@pytest.mark.parametrize("title", ["condition", "genotype"])
def test_conditions_are_not_pooled_for_want_of_a_key(adata, data, net, title):
    adata.obs = adata.obs.rename(columns={"drug": title})
    same(chronoreg.infer(adata, time_key="hours", regulators=data.regulators), net)


@pytest.mark.parametrize("code", [lambda series: series.cat.codes * 10, lambda series: series.cat.codes > 0])
def test_numbers_and_booleans_in_obs_separate_series(adata, code):
    two = adata[adata.obs.drug.isin(adata.obs.drug.cat.categories[:2])].copy()
    two.obs = two.obs.assign(lps=code(two.obs.drug)).drop(columns="drug")
    assert "in 2 series" in chronoreg.inspect(two, time_key="hours")


@pytest.fixture
def processed(adata):
    """As scanpy leaves it: counts and normalised values in layers, logarithms in raw, and X scaled."""
    counts = np.round(2**adata.X * 20)
    normalised = counts / counts.sum(axis=1, keepdims=True) * 100
    logs = np.log1p(counts)
    adata.X, adata.uns["log1p"] = logs, {"base": None}
    adata.raw = adata.copy()
    adata.layers["counts"], adata.layers["normalised"] = counts, normalised * 10
    adata.X = (logs - logs.mean(axis=0)) / logs.std(axis=0)
    return adata


@pytest.mark.parametrize(
    ("options", "scale"),
    [
        ({"use_raw": True}, "log (as stated; base e, converted to base 2)"),
        ({"use_raw": True, "log_base": 10}, "base 10"),
        ({"layer": "counts"}, "counts (all"),
        ({"layer": "normalised"}, "linear (all samples have the same total)"),
    ],
)
def test_each_matrix_of_an_anndata_is_taken_for_what_it_is(processed, options, scale):
    assert scale in chronoreg.inspect(processed, **KEYS, **options)


def test_a_small_layer_whose_logarithm_is_x_is_linear(processed):
    processed.layers["small"] = processed.layers["counts"] / processed.layers["counts"].max() * 9.5
    processed.X = np.log1p(processed.layers["small"])
    assert "linear (as stated)" in chronoreg.inspect(processed, layer="small", **KEYS)


def test_a_scaled_matrix_gives_way(processed):
    with pytest.raises(ValueError, match=r"scaled.*layer='counts'.*use_raw=True"):
        chronoreg.inspect(processed, **KEYS)


def test_files_of_single_samples_and_gene_sets(data, tmp_path):
    for sample, values in data.expression.items():
        values.to_csv(tmp_path / f"{sample}.txt", header=False)
    sets = {"first": data.expression.index[:10]}
    reading = chronoreg.inspect(sorted(tmp_path.iterdir()), samples=data.samples, gene_sets=sets)
    assert f"{data.expression.shape[1]} tables joined by gene" in reading


def test_symbols_of_an_anndata(adata, data):
    adata.var["feature_name"] = [f"Sym{gene}" for gene in adata.var_names]
    symbols = [f"Sym{gene}" for gene in data.regulators]
    found = chronoreg.infer(adata, symbol_column="feature_name", regulators=symbols, **KEYS)
    assert set(found.regulators.regulator) == set(data.regulators)
    assert (found.edges.target_symbol == "Sym" + found.edges.target).all()


def test_pseudotime():
    data = chronoreg.generate(genes=20, series=2, times=100, half_life=8)
    obs = data.samples.set_index("sample").rename(columns={"time": "dpt", "series": "branch"})
    obs["dpt"] /= 100
    obs.loc[obs.index[:3], "dpt"] = [np.inf, np.nan, np.inf]
    cells = anndata.AnnData(data.expression.T.loc[obs.index], obs)
    found = chronoreg.infer(cells, pseudotime_key="dpt", series_key="branch", regulators=data.regulators)
    assert "97 cells" in found.reading
    scores = chronoreg.evaluate(found, data.gold)
    assert scores["aupr"] > scores["chance"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "time_key or pseudotime_key; obs has: drug, hours"),
        ({"time_key": "days"}, "time_key is 'days', which is not in obs"),
        ({**KEYS, "layer": "raw"}, "layer is 'raw'"),
        ({**KEYS, "pseudotime_key": "hours"}, "not both"),
        ({**KEYS, "regulators": ["nobody"]}, "0 of 1 regulators found"),
        ({**KEYS, "regulators": []}, "no genes are listed"),
        ({**KEYS, "method": "trees"}, "`method`: unknown variant `trees`"),
        ({**KEYS, "fdr": 5}, "`fdr` is 5"),
        ({**KEYS, "fdr": np.nan}, "`fdr` is nan"),
        ({**KEYS, "seed": -1}, "`seed`: invalid value"),
        ({**KEYS, "threads": 0}, "`threads` is 0"),
        ({**KEYS, "time_unit": "moons"}, "time_unit"),
    ],
)
def test_bad_options(adata, options, message):
    with pytest.raises(ValueError, match=message):
        chronoreg.infer(adata, **options)


def test_bad_tables(data, tmp_path):
    table = data.expression
    for bad, message in [
        (pd.concat([table, table + 1]), table.index[0]),
        (table.replace(table.iloc[3, 3], np.inf), "inf"),
        (pd.DataFrame(), "expression"),
        (tmp_path / "absent.h5ad", "absent.h5ad"),
    ]:
        with pytest.raises(ValueError, match=message):
            chronoreg.infer(bad, samples=data.samples)
    with pytest.raises(ValueError, match="time_key is for an AnnData"):
        chronoreg.infer(table, time_key="hours")
    with pytest.raises(TypeError, match="no option 'regulator'"):
        chronoreg.infer(table, regulator=["G1"])
    with pytest.raises(TypeError, match="ndarray"):
        chronoreg.infer(table.to_numpy())
