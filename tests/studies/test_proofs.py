"""The job that stores the proofs to read."""

import nimatlas
from nimatlas.claims.arguments import Argument
from nimatlas.registry import arguments
from nimatlas.store.writing import finding_rows, write_shards
from nimatlas.studies.proofs import write_arguments


def stored(results):
    findings = [*nimatlas.solve("1,3,4").findings, *nimatlas.check("1,2", "x % 2 == 0").findings]
    write_shards(
        results, "game-0", ["findings"], [("findings", finding_rows(results, "subtraction", findings))]
    )
    return [
        row for _, batch in write_arguments(results, "findings/game-0.parquet") for row in batch.to_pylist()
    ]


def test_each_theorem_has_the_proof_that_solve_prints(tmp_path):
    printed = {proof.finding.id: proof.argument for proof in nimatlas.solve("1,3,4", proof=True).proofs}
    assert {row["id"]: Argument.model_validate_json(row["argument"]) for row in stored(tmp_path)} == printed


def test_a_writer_s_fault_costs_only_its_own_proof(tmp_path, monkeypatch, capsys):
    write = arguments.argument
    monkeypatch.setattr(arguments, "argument", lambda *asked: write(*asked) if "values" in asked else 1 / 0)
    assert [row["id"] for row in stored(tmp_path)] == ["1,3,4/normal/values"]
    assert "No proof to read was written for 1,3,4/normal/outcome" in capsys.readouterr().out
