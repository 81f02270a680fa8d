"""Printed words, read back by Python's own `eval`. Nothing is shared with the printer."""

import re

from oracles.subtraction import python


def _closing(text, start):
    depth = 0
    for place in range(start, len(text)):
        depth += (text[place] in "([") - (text[place] in ")]")
        if not depth:
            return place
    raise ValueError(f"a bracket is not closed in {text}")


def _count(formula, at):
    count = python(formula, **at)
    assert count >= 0, (formula, at)
    return count


def spelled(text, heaps, **at):
    """The first letters of a word, `heaps` at most."""
    letters = ""
    while (text := text.lstrip()) and len(letters) < heaps:
        if text[0] == "[":
            end = _closing(text, 0)
            loop = re.fullmatch(r"(.*) for (\w) in (?:range\((\S*)\)|\[(\S*)\] if (\S*))", text[1:end])
            body, index, count, only, when = loop.groups()
            for value in [python(only, **at)] if only else range(_count(count, at)):
                if python(when or "True", **{**at, index: value}):
                    letters += spelled(body, heaps - len(letters), **{**at, index: value})
            text = text[end + 1 :]
            continue
        end = _closing(text, 0) + 1 if text[0] == "(" else re.match(r"\w+", text).end()
        base, text = spelled(text[1 : end - 1], heaps, **at) if text[0] == "(" else text[:end], text[end:]
        times = 1
        if text.startswith("^"):
            end = _closing(text, 1) + 1 if text[1] == "(" else re.match(r"\^\w+", text).end()
            times = heaps // len(base) + 1 if text[1:end] == "inf" else _count(text[1:end], at)
            text = text[end:]
        letters += base * min(times, heaps)
    return letters[:heaps]


def readings(word, heaps, **at):
    """What each word among the lines of a case's `word` says of a member's first heaps."""
    lines = filter(None, (re.fullmatch(r"(?:For ([^:]*): )?(.*\^inf)", line) for line in word.splitlines()))
    return [spelled(line[2], heaps, **at) for line in lines if line[1] is None or python(line[1], **at)]


def tiled(word, rows, **at):
    """(heap, letter) for each point that a line of a member's tiling speaks of, in some rows."""
    [n], opening = at.values(), None
    for line in word.splitlines():
        if not line.startswith(" "):
            opening = re.fullmatch("For (.*): heap (.*), where (.*), has", line)
            opening = opening if opening and python(opening[1], **at) else None
        elif opening:
            patch = re.fullmatch("  If (.*): letter (.*?)(?: of word (.*?))? of (.*)", line)
            words = [spelled(text, 10**6) for text in patch[4].split(", ")]
            q, r = ("u", "v") if set(at) & set("qr") else ("q", "r")
            limits, _, _ = patch[1].partition(" and ")
            points = (
                f"[({opening[2]}, {patch[3] or 0}, {patch[2]}) for {q} in rows if {limits} "
                f"for {r} in columns if {patch[1]} and {opening[3]}]"
            )
            for heap, row, column in python(points, rows=rows, columns=range(-3 * n, 4 * n), **at):
                assert min(row, column) >= 0
                yield heap, words[row][column]
