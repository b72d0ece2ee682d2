"""Responses, drivers and comparisons as DataFrames."""

import pickle

import pandas as pd
import pytest

import chronoreg


@pytest.fixture(scope="module")
def usual():
    data = chronoreg.generate(genes=400, regulators=15, drivers=2, series=2, times=7, replicates=3)
    return data, chronoreg.infer(data.expression, samples=data.samples, prior=data.prior, network=False)


def test_the_switched_regulators_are_selected(usual):
    data, fit = usual
    found = data.gold_drivers.merge(fit.drivers, on=["series", "regulator", "direction"])
    assert len(found) == 4
    assert found.selected.all()
    assert fit.verdict.support == "untested"
    assert fit.verdict.summary.startswith(f"{fit.responses.query('responds').gene.nunique()} genes respond")


def test_a_comparison_and_the_tables_survive_pickling(usual):
    _, fit = usual
    again = pickle.loads(pickle.dumps(fit))
    pd.testing.assert_frame_equal(again.activities, fit.activities)
    comparison = again.compare("S1", "S2")
    assert comparison.responses.responds.any()
    assert comparison.drivers.regulator[0] in comparison.summary


def test_a_missing_table_names_the_remedy(usual):
    data, fit = usual
    with pytest.raises(ValueError, match="network=False"):
        _ = fit.edges
    with pytest.raises(ValueError, match="prior"):
        _ = chronoreg.infer(data.expression, samples=data.samples, network=False).drivers
