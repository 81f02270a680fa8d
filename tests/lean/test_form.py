"""Lean checks a file's proof. These hold the rest: that its statement means what its first parts define."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from in_lean import trusted

import nimatlas
from nimatlas.lean.files import NotExportable
from nimatlas.registry.certificates import load
from nimatlas.registry.lean import export

SEEDS = Path(__file__).parents[2] / "fuzz" / "seeds"
COSTLY = ("conjecture-heap", "lengths-all-sets", "parameters-cases", "piles-mex", "piles-quadratic")
CORE = {
    *("fun", "if", "then", "else", "open", "in", "True", "False", "Prop", "min", "max"),
    *("Nat", "sqrt", "gcd", "Int", "toNat", "natAbs", "List", "map", "getD", "length", "sum"),
}
NAME = r"[^\W\d][\w']*"
DECLARED = re.compile(r"(?m)^(?:noncomputable |private )*(?:def|abbrev|inductive|structure) ([\w.']+)")
REDEFINING = re.compile(
    r"(?m)^(?:@\[.*\] |local |scoped |noncomputable )*"
    r"(?:instance(?!.*: Decidable)|macro(?!.*: tactic)|notation|infix|prefix|postfix|syntax|elab|export|unif)"
)


def code(text):
    return re.sub(r"(?s)/-.*?-/|--[^\n]*", "", text)


def bound(statement):
    groups = re.findall(
        r"[∀∃] ([\w' ]+)|fun ([\w' ]+)|\(([\w' ]+) : ", re.sub(r"\(\w+ : Int\)", "", statement)
    )
    return {name for group in groups for name in " ".join(group).split()}


def in_reach(untrusted):
    """What this text defines where `main` could see it, and what it leaves in force."""
    scopes, opened, found = [], {""}, []
    for line in untrusted.splitlines():
        word, _, rest = line.removeprefix("noncomputable ").partition(" ")
        if word in ("namespace", "section", "mutual"):
            scopes.append(rest if word == "namespace" else "")
        elif word == "end":
            scopes.pop()
        elif word == "open" and not scopes and not rest.endswith(" in"):
            opened |= set(rest.split())
        elif word == "variable" and not scopes:
            found.append(("", "variable"))
        elif declared := DECLARED.match(line):
            found.append((".".join(filter(None, scopes)), declared[1]))
    return {name for scope, name in found if scope in opened} | {"an open scope" for _ in scopes}


def faults(made):
    text, first = made.text(), trusted(made)
    untrusted, _, main = code(text.removeprefix(first)).rpartition("\ntheorem main ")
    defined = re.findall(rf"(?m)^(?:def|inductive|structure|namespace) ([\w.']+)|\| ({NAME})", code(first))
    defined = {part for names in defined for name in names for part in name.split(".")}
    used = {name for name in re.findall(NAME, made.statement) if not re.fullmatch("[a-z]'?", name)}
    used -= bound(made.statement)
    by_type = set(re.findall(rf" \.({NAME})", made.statement))  # which no other namespace can supply
    game = re.split(r"(?m)^end ", text.split("/-! ## ")[1])[0]  # the first, if there are several
    return {
        *["30 lines"] * (sum(map(bool, game.splitlines()[1:])) >= 30),
        *["text after main"] * bool(re.search(r"\n\S", main)),
        *re.findall("sorry|axiom|native_decide", text),
        *REDEFINING.findall(untrusted),
        *used - defined - CORE,
        *in_reach(untrusted) & {*used - by_type, "variable", "an open scope"},
    }


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(seed, id=seed.stem, marks=[pytest.mark.slow] * (seed.stem in COSTLY))
        for seed in sorted(SEEDS.glob("*.json"))
    ],
)
def test_a_file_has_the_promised_form(seed):
    try:
        made = export(load(seed), SEEDS)
    except NotExportable as reason:
        pytest.skip(str(reason))
    assert faults(made) == set()


def test_many_rules_take_few_lines():
    rules = "; ".join(f"a -> a-{take}" for take in range(1, 40, 2))
    assert faults(export(nimatlas.check(rules, "a % 2 == 0").certificate)) == set()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"game": "-- long\n" * 20 + "def move := subtraction [1]"}, "30 lines"),
        ({"claim": ""}, "values"),
        ({"steps": "namespace A\ndef values := 1\nend A\nopen A"}, "values"),
        ({"steps": "variable (h : False)"}, "variable"),
        ({"steps": "namespace A"}, "an open scope"),
        ({"steps": 'local notation "move" => 0'}, "local notation"),
        ({"steps": "instance : Mod Nat := ⟨min⟩"}, "instance"),
        ({"steps": "-- no sorry"}, "sorry"),
        ({"proof": "rfl\n#exit"}, "text after main"),
    ],
)
def test_each_fault_would_be_seen(change, fault):
    assert faults(replace(export(load(SEEDS / "subtraction.json")), **change)) == {fault}


def test_a_count_of_another_form_is_not_exported():
    with pytest.raises(NotExportable, match="not of the form"):
        export(load(SEEDS / "trees.json").model_copy(update={"count": "2*n"}))
