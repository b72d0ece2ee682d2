"""SBML is valid by libSBML, and libRoadRunner runs it to the trajectories of `simulate`."""

import libsbml
import numpy as np
import pytest
import roadrunner

MODELS = {
    "bayes, log": (("--method", "bayes"), "log"),
    "bayes, linear": (("--method", "bayes"), "linear"),
    "sde": (("--method", "sde", "--interactions"), "log"),
    "sde, counts": (("--method", "sde"), "counts"),
}


def document(result, *start):
    return libsbml.readSBMLFromString(result.run("export", "--format", "sbml", *start).stdout)


def assert_same_course(sbml, ours, column):
    model, times = sbml.getModel(), ours.time.unique()
    ids = {species.getName(): species.getId() for species in model.getListOfSpecies()}
    shown = {gene: f"{id}_value" if model.getParameter(f"{id}_value") else id for gene, id in ids.items()}
    ours = ours.assign(gene=ours.get("symbol", ours.gene))
    # A regulator that is not measured has no trajectory.
    assert len(set(shown) - set(ours.gene)) <= 1
    runner = roadrunner.RoadRunner(libsbml.writeSBMLToString(sbml))
    theirs = runner.simulate(times=list(times - times[0]), selections=list(shown.values()))
    for gene, path in ours.groupby("gene"):
        tolerance = 0.01 * np.ptp(path[column]) + 1e-4 * path[column].abs().max() + 1e-9
        np.testing.assert_allclose(theirs[shown[gene]], path[column], rtol=0, atol=tolerance, err_msg=gene)


@pytest.mark.parametrize("name", MODELS)
def test_it_is_valid_and_runs_as_we_do(fit, name):
    options, values = MODELS[name]
    result = fit(*options, values=values)
    sbml = document(result, "--series", "S3")
    sbml.setConsistencyChecks(libsbml.LIBSBML_CAT_UNITS_CONSISTENCY, False)
    sbml.checkConsistency()
    assert sbml.getNumErrors(libsbml.LIBSBML_SEV_ERROR) == 0, sbml.getErrorLog().toString()
    assert sbml.getNumErrors(libsbml.LIBSBML_SEV_FATAL) == 0
    assert_same_course(sbml, result.table("simulate", "--series", "S3"), "unperturbed")


def assert_same_knockout(result, gene, *start):
    sbml = document(result, *start)
    model = sbml.getModel()
    species = {species.getName(): species for species in model.getListOfSpecies()}
    ours = result.table(
        "simulate", "--knockout", gene, "--trajectories", *start, "--genes", *(set(species) - {gene})
    )
    assert (ours.perturbed - ours.unperturbed)[ours.get("symbol", ours.gene) != gene].abs().max() > 0.2
    species[gene].setInitialAmount(model.getParameter(f"{species[gene].getId()}_knockout").getValue())
    model.getParameter(f"{species[gene].getId()}_free").setValue(0)
    assert_same_course(sbml, ours, "perturbed")


@pytest.mark.parametrize("start", [["--steady-state"], ["--series", "S2"]])
def test_a_knockout_runs_as_we_do_whether_or_not_the_gene_has_an_equation(fit, start):
    result = fit("--method", "bayes")
    hubs = result.selected.regulator.value_counts().index
    for gene in [hubs.drop("it's")[0], "it's"]:
        assert_same_knockout(result, gene, *start)


def test_a_knockout_switches_an_activity_off_as_we_do(with_activities):
    result = with_activities
    assert "Sym04 activity" in result.run("export", "--format", "sbml").stdout
    assert_same_knockout(result, "Sym04", "--series", "S1")


def test_a_driver_that_is_not_measured_can_be_knocked_out_in_both(without_its_driver):
    result, driver, signs = without_its_driver
    assert driver in set(result.table("simulate", "--screen").regulator)
    effects = result.table("simulate", "--knockout", driver, index_col="gene").query("effect != 0").effect
    direct = (effects * signs).dropna()
    assert len(direct) >= 10 and (direct < 0).mean() > 0.9
    assert_same_knockout(result, driver)


def test_what_sbml_cannot_hold_is_said(fit):
    assert "only the drift" in fit("--method", "sde").run("export", "--format", "sbml").stderr
    refusal = fit("--method", "second-order").run("export", "--format", "sbml", status=2)
    assert "difference equation" in refusal.stderr and not refusal.stdout
