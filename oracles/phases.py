"""The sequence that a certificate's rows with a phase spell for one member, written out row by row."""

from typing import Any

Json = dict[str, Any]


def spelled(data: Json, rows: Json, at: dict[str, int], moves: tuple[int, ...], heaps: int) -> list[int]:
    point, division = [], data["division"] or {"letters": "", "moves": []}
    divisor = sum(moves[k] for k in division["moves"]) - sum(moves[k] for k in division.get("less", ()))
    for letter, value in at.items():
        point += divmod(value, divisor) if letter in division["letters"] else [value]

    def form(row: list[int], phase: int = 0) -> int:
        return sum(c * x for c, x in zip(row, [1, *point, phase], strict=False))

    def written(word: list[Any], phase: int) -> list[int]:
        symbols: list[int] = []
        for base, (*top, low) in word:
            count = sum(form(row, phase) * form(rows["unit"]) for row in top) + form(low, phase)
            assert count >= 0
            symbols += ([base] if isinstance(base, int) else written(base, phase)) * count
        return symbols

    symbols, phase = written(rows["prefix"], 0), form(rows["first"])
    for _ in range(heaps):
        first, *others = rows["rows"]
        *_, word = [first, *(row for row in others if form(row[0]) <= row[1] * phase)][-1]
        symbols += written(word, phase)
        phase = (phase + form(rows["step"])) % form(rows["modulus"])
        if len(symbols) >= heaps:
            break
    return symbols[:heaps]
