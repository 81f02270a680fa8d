"""What counts as accepted, with the real Lean."""

import re
from importlib.resources import files

import pytest
from in_lean import needs_lean

from nimatlas.lean import kernel
from nimatlas.lean.files import Export, module

MODULES = sorted(file.name.removesuffix(".lean") for file in files("nimatlas.lean.library").iterdir())


def text(proof, steps="", printed=()):
    return Export(defines=("Winning",), game="", steps=steps, statement=": 2 + 2 = 4", proof=proof).text(
        printed
    )


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (text("rfl"), None),
        (text("rfl", printed=["a name -/ \r#exit\n\x0baxiom bad : False /-"]), None),
        (text("by sorry"), "sorryAx"),
        (text("by native_decide"), "axiom"),
        (text("bad.elim", "axiom bad : False"), "the axiom bad"),
        (text("rfl", "example : 1 = 2 := rfl"), "line "),
        (text("rfl").replace("main :", "other :"), "main"),
        (text("rfl", "#exit"), "Lean ended"),
    ],
    ids=["true", "comment", "sorry", "native", "axiom", "false step", "no main", "cut short"],
)
def test_only_a_whole_proof_on_the_standard_axioms_is_accepted(file, reason):
    verdict = kernel.check(file)
    assert verdict.status == ("rejected" if reason else "accepted")
    assert not reason or reason in verdict.reason


@pytest.mark.parametrize("name", MODULES)
def test_the_library_asks_for_no_trust(name):
    code = re.sub(r"(?s)/-.*?-/|--[^\n]*", "", module(name))
    assert not re.search(r"\b(sorry|axiom|native_decide|bv_decide|unsafe|implemented_by|extern)\b", code)
    assert set(re.findall(r"(?m)^import (\S+)", code)) <= set(MODULES)
    assert max(map(len, module(name).splitlines())) <= 110
