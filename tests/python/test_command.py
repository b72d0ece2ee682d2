"""Python and the command line give the same results."""

import inspect
import json
import re
import shutil
import subprocess
import sys

import pandas as pd
import pytest

import chronoreg
from chronoreg._anndata import KEYS
from chronoreg._infer import Options

ONLY_FOR_ANNDATA = {"layer", "use_raw", *KEYS}
TABLES = ["edges", "genes", "regulators"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"seed": 5, "fdr": 0.3, "scale": "log", "time_unit": "min"},
        {"method": "sde", "search": "stepwise", "criterion": "bic", "max_regulators": 3},
        {"method": "second-order", "min_correlation": "auto", "gamma": 2.0},
    ],
)
def test_a_saved_fit_is_the_commands_byte_for_byte(command, data, inputs, tmp_path, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    command("infer", *inputs, "-o", tmp_path / "theirs", *flags)
    net = chronoreg.infer(data.expression, samples=data.samples, regulators=data.regulators, **options)
    net.save(tmp_path / "ours")
    listing = [sorted(path.name for path in (tmp_path / side).iterdir()) for side in ("ours", "theirs")]
    assert listing[0] == listing[1]
    for name in TABLES:
        assert (tmp_path / f"ours/{name}.tsv").read_bytes() == (tmp_path / f"theirs/{name}.tsv").read_bytes()
        command.matches(getattr(net, name), tmp_path / f"theirs/{name}.tsv")
    assert net.settings == json.loads((tmp_path / "theirs/run.json").read_text())["settings"]


def test_each_opens_the_others_folder(command, net, folder, tmp_path):
    loaded = chronoreg.load(folder)
    pd.testing.assert_frame_equal(loaded.edges, net.edges, check_exact=True)
    assert loaded.verdict == net.verdict
    net.save(tmp_path / "saved", report=False)
    assert not (tmp_path / "saved/report.html").exists()
    assert command("export", tmp_path / "saved", "--format", "sbml").stdout == loaded.export("sbml")


def test_trace(command, net, folder, tmp_path):
    regulator, target = net.edges.loc[0, ["regulator", "target"]]
    command.agrees(net.trace(target, depth=3), "trace", folder, target, "--depth=3", "--format=table")
    assert net.trace(target).attrs["tree"] == command("trace", folder, target).stdout
    figure = command("trace", folder, regulator, "--downstream", "--format=svg").stdout
    assert net.plot_pathway(regulator, downstream=True).text == figure

    (tmp_path / "list.txt").write_text(target)
    compared = net.trace(regulator, downstream=True, compare=[target])
    told = command("trace", folder, regulator, "--downstream", "--compare", tmp_path / "list.txt").stdout
    assert compared.attrs["comparison"] in told
    assert set(compared.target[compared.in_list]) == {target}


def test_simulate(command, net, folder, data):
    first, second = net.regulators.regulator[:2]
    series = data.samples.series[0]
    run = net.simulate(knockout=first, set={second: "2x"}, series=series, start=2, until=8)
    flags = ["--knockout", first, "--set", f"{second}=2x", "--series", series, "--from=2", "--until=8"]
    command.agrees(run.changes, "simulate", folder, *flags)
    command.agrees(run.trajectories, "simulate", folder, *flags, "--trajectories")
    command.agrees(net.simulate(set={first: 7.5}).changes, "simulate", folder, "--set", f"{first}=7.5")
    command.agrees(net.screen(), "simulate", folder, "--screen")


def test_validate(command, net, folder):
    checked = net.validate(shuffles=5, hold_out="last")
    assert checked.summary == command("validate", folder, "--shuffles=5", "--hold-out=last").stdout
    command.agrees(checked.edges, "validate", folder, "--shuffles=5", "--table=edges")
    command.agrees(checked.fits, "validate", folder, "--shuffles=5", "--table=fits")
    command.agrees(checked.forecasts, "validate", folder, "--hold-out=last", "--table=forecasts")
    assert net.validate(shuffles=5, forecast=False).forecasts is None


@pytest.mark.parametrize("kind", ["fits", "counts", "equations", "abilities", "curves"])
def test_tables(command, net, folder, kind):
    command.agrees(net.table(kind), "tables", folder, kind)


@pytest.mark.parametrize("format", ["graphml", "sif", "dream", "beeline", "scenic"])
def test_export(command, net, folder, tmp_path, format):
    net.export(format, tmp_path / "file", top=7)
    assert (tmp_path / "file").read_text() == command("export", folder, "--format", format, "--top=7").stdout


def test_report(folder):
    assert chronoreg.load(folder).report() == (folder / "report.html").read_text(encoding="utf-8")


def test_evaluate(command, net, data, files, folder):
    def theirs(edges, *flags):
        return json.loads(command("evaluate", edges, files / "gold.tsv", "--json", *flags).stdout)

    assert (
        chronoreg.evaluate(net, data.gold) == chronoreg.evaluate(folder, files / "gold.tsv") == theirs(folder)
    )
    shuffled = net.edges.sample(frac=1, random_state=0)
    scores = chronoreg.evaluate(shuffled, data.gold, pairs="covered", top=5)
    assert scores == pytest.approx(theirs(folder / "edges.tsv", "--pairs=covered", "--top=5"))


def test_inspect(command, files, inputs):
    ours = chronoreg.inspect(
        inputs[0], samples=files / "samples.tsv", regulators=str(files / "regulators.txt")
    )
    assert ours == re.sub(r"--([a-z]+)-([a-z]+)", r"`\1_\2`", command("inspect", *inputs).stdout.rstrip())


@pytest.mark.parametrize(
    "content", ["gene\t0\t1\t2\nA\t1\t2\t3\nB\t1\tx1\t2\n", "gene\t0\t1\nA\t1\t2\nB\t3\t1\n"]
)
def test_bad_input_has_the_commands_message(command, tmp_path, content):
    (tmp_path / "bad.tsv").write_text(content)
    with pytest.raises(ValueError) as error:
        chronoreg.infer(tmp_path / "bad.tsv")
    assert command("inspect", tmp_path / "bad.tsv", status=2).stderr == f"error: {error.value}\n"


def test_the_package_is_the_command_too(command, folder):
    def run(*words):
        return subprocess.run(
            [sys.executable, "-m", "chronoreg", *words], capture_output=True, encoding="utf-8"
        )

    assert run("export", folder, "--format=sif").stdout == command("export", folder, "--format=sif").stdout
    assert run("--version").stdout.split() == ["chronoreg", chronoreg.__version__]
    assert run("export", folder / "absent", "--format=sif").returncode == 2


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("line", "word"), [("inf", "infer"), ("infer --org", "--organism"), ("infer --method sd", "sde")]
)
def test_bash_completes(command, line, word):
    script = f"""{command("completions", "bash").stdout}
COMP_WORDS=(chronoreg {line}) COMP_CWORD={len(line.split())}
_chronoreg chronoreg "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD-1]}}"
echo "${{COMPREPLY[@]}}"
"""
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout.split() == [word]


def flags(command, name):
    """The options of a command, as Python spells them."""
    listed = re.findall(r"^ +(?:-\w, )?--([\w-]+)", command(name, "--help").stdout, re.MULTILINE)
    return {flag.removeprefix("no-").replace("-", "_") for flag in listed} - {"help", "output"}


def test_python_has_every_option_of_infer(command):
    assert flags(command, "infer") - {"force", "report", "threads"} == (
        Options.__annotations__.keys() - ONLY_FOR_ANNDATA
    )


@pytest.mark.parametrize(
    ("name", "function", "only_for_files"),
    [
        ("trace", chronoreg.Network.trace, {"format"}),
        ("simulate", chronoreg.Network.simulate, {"screen", "trajectories", "from"}),
        ("validate", chronoreg.Network.validate, {"table"}),
        ("compare", chronoreg.Network.compare, set()),
        ("tables", chronoreg.Network.table, set()),
        ("export", chronoreg.Network.export, set()),
        ("evaluate", chronoreg.evaluate, {"json"}),
        ("figure", chronoreg.Network.figure, set()),
        ("scan", chronoreg.scan, set()),
    ],
)
def test_python_has_every_option_of_the_other_commands(command, name, function, only_for_files):
    assert flags(command, name) - inspect.signature(function).parameters.keys() == only_for_files
