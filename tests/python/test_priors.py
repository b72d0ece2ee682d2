"""Priors from sequence, and from a cache that was filled by hand."""

import socket

import numpy as np
import pytest

import chronoreg

SITE = "TGACCATTGCAG"


def test_a_scan_gives_the_commands_prior_and_infer_takes_it(command, data, tmp_path):
    rng, factor, targets = np.random.default_rng(1), data.regulators[0], list(data.expression.index[-6:])
    records = (
        f">{gene}\n{''.join(rng.choice(list('ACGT'), 80))}{SITE * (gene in targets)}\n"
        for gene in data.expression.index
    )
    rows = (f"{base} [ {' '.join(str(20 * (own == base)) for own in SITE)} ]\n" for base in "ACGT")
    promoters, motifs = tmp_path / "promoters.fa", tmp_path / "motifs.jaspar"
    promoters.write_text("".join(records))
    motifs.write_text(f">M1 {factor}\n{''.join(rows)}")

    prior = chronoreg.scan(motifs=motifs, promoters=promoters, top=6)
    assert set(zip(prior.regulator, prior.target, strict=True)) == {(factor, target) for target in targets}
    command.agrees(prior, "scan", "--motifs", motifs, "--promoters", promoters, "--top", 6)
    assert "6 edges" in chronoreg.inspect(data.expression, samples=data.samples, prior=prior)
    command("scan", "--motifs", motifs, "--promoters", promoters, "-o", motifs, status=2)
    with pytest.raises(ValueError, match="`genome` with `annotation`"):
        chronoreg.scan(motifs=motifs)


def test_an_organism_comes_from_the_cache(data, tmp_path, monkeypatch):
    first, second, target = *data.regulators[:2], data.expression.index[-1]
    (tmp_path / "CollecTRI_regulons.csv").write_text(f"source,target,weight\n{first},{target},1\n")
    (tmp_path / "TF_names_v_1.01.txt").write_text(f"{second}\nABSENT\n")
    (tmp_path / "Homo_sapiens.gene_info.gz").write_text("GeneID\tSymbol\tSynonyms\tdbXrefs\n1\tA\t-\t-\n")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CHRONOREG_MIRROR", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("CHRONOREG_CACHE", str(tmp_path))
        monkeypatch.setenv("NO_PROXY", "*")

        net = chronoreg.infer(data.expression, samples=data.samples, organism="human", method="sde")
        assert set(net.regulators.regulator) == {first, second}
        assert chronoreg.cache("path") == tmp_path
        assert list(chronoreg.cache("list", "human").state) == ["cached", "cached", "missing", "cached"]
        with pytest.raises(ValueError, match="cannot fetch the symbols"):
            chronoreg.cache("fetch", "human")
