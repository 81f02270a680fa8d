"""Sets of whole numbers, written as short conditions.

>>> condition("n", {1, 3, 5}, 6, least=1, left_out={1, 3})
'n % 2 == 1 and n >= 5'
"""

from collections.abc import Collection, Sequence


def among(term: str, values: Sequence[object], negated: bool = False) -> str:
    if len(values) == 1:
        return f"{term} {'!=' if negated else '=='} {values[0]}"
    return f"{term} {'not in' if negated else 'in'} ({', '.join(map(str, values))})"


def condition(
    letter: str, residues: Collection[int], modulus: int, least: int, left_out: Collection[int]
) -> str:
    """Of the numbers from `least` on: those with one of the residues, less a few that are left out."""
    period = next(
        d
        for d in range(1, modulus + 1)
        if modulus % d == 0 and all((r + d) % modulus in residues for r in residues)
    )
    inside = sorted({residue % period for residue in residues})
    outside = sorted(set(range(period)) - set(inside))
    term = f"{letter} % {period}"
    tests = (
        [among(term, outside, True) if len(outside) < len(inside) else among(term, inside)] if outside else []
    )
    if not left_out:
        return " and ".join(tests) or f"{letter} >= {least}"
    kept = [n for n in range(least, max(left_out) + period + 1) if n % period in inside and n not in left_out]
    threshold = next(n for n in kept if n > max(left_out))
    early, holes = [n for n in kept if n < threshold], sorted(n for n in left_out if n > kept[0])
    with_extras = " and ".join([*tests, f"{letter} >= {threshold}"]) + (
        f" or {among(letter, early)}" if early else ""
    )
    tests += [f"{letter} >= {kept[0]}"] if min(left_out) < kept[0] else []
    with_holes = " and ".join(tests + ([among(letter, holes, True)] if holes else []))
    return min(with_holes, with_extras, key=len)
