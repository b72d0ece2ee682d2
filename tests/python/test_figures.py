"""The report's figures and its methods paragraph, beside the command's."""

import pytest

import chronoreg


@pytest.mark.parametrize(
    ("method", "given", "arguments"),
    [
        ("plot_samples", [], ["pca"]),
        ("plot_responses", [], ["responses"]),
        ("plot_patterns", [], ["patterns"]),
        ("plot_heatmap", [["G01", "G02"]], ["heatmap", "--genes", "G01,G02"]),
        ("plot_network", ["G01"], ["network", "--genes", "G01"]),
        ("plot_drivers", [], ["drivers"]),
        ("plot_activity", [], ["activity"]),
    ],
)
def test_a_plot_is_the_figure_of_the_command(command, informed, tmp_path, method, given, arguments):
    figure = getattr(chronoreg.load(informed), method)(*given, width=500)
    figure.save(tmp_path / "figure.svg")
    drawn = command("figure", informed, *arguments, "--width", 500).stdout
    assert (tmp_path / "figure.svg").read_text(encoding="utf-8") == figure._repr_svg_() == drawn


@pytest.fixture(scope="module")
def informed(command, files, inputs):
    command("infer", *inputs, "--prior", files / "gold.tsv", "-o", files / "informed")
    return files / "informed"


def test_a_refusal_names_options_as_python_does(folder):
    with pytest.raises(ValueError, match="no drivers") as refusal:
        chronoreg.load(folder).plot_drivers()
    assert "prior" in str(refusal.value)
    assert "--" not in str(refusal.value)


def test_the_methods_are_those_of_the_command(command, folder):
    assert chronoreg.load(folder).methods == command("report", folder, "--methods").stdout.rstrip()
