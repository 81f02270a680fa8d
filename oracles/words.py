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
            body, index, count = re.fullmatch(r"(.*) for (\w) in range\((\S*)\)", text[1:end]).groups()
            for value in range(_count(count, at)):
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
    """What each line of a case's `word` that speaks of a member says of its first heaps."""
    lines = (re.fullmatch(r"(?:For ([^:]*): )?(.*)", line).groups() for line in word.splitlines())
    return [spelled(text, heaps, **at) for when, text in lines if when is None or python(when, **at)]
