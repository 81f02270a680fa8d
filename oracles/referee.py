"""A referee for the proofs about one heap: it reads what is printed, and tries each line on a member.

It knows the proofs' wording and nothing of how they are made. Each function returns what is false.
"""

import re
from collections import Counter
from functools import cache
from itertools import groupby

from oracles.subtraction import periodicity, symbols

_LETTERS = re.compile(r"(?:with|With|and|,|Let) ([a-z]) = (.*?)(?=(?:,| and) [a-z] = |[:.](?: |$))")
_compiled = cache(lambda text: compile(text, "formula", "eval"))


def value(text, known):
    return eval(_compiled(str(text)), {"min": min, "max": max}, known)


def _numbers(text):
    numbers = list(map(int, re.findall(r"\d+", text)))
    return range(numbers[0], numbers[1] + 1) if " to " in text else numbers


def strategy_errors(rows, moves, misere, at, heaps):
    """The heaps at which the rows of `--json` do not lead to a P-position."""
    true, errors = symbols(moves, heaps, "outcome", misere), []
    for x in range(min(moves), heaps):
        if true[x]:
            left = next(
                (value(row.to[0], {**at, "x": x}) for row in rows if value(row.when, {**at, "x": x})), -1
            )
            errors += [x] * (left < 0 or x - left not in moves or true[left])
    return errors


class Referee:
    """Of one member. `seen` counts the claims of each sort that were tried."""

    def __init__(self, argument, moves, sequence, misere, at):
        self.argument, self.moves, self.at, self.misere = argument, moves, dict(at), misere
        self.start, self.period = periodicity(moves, sequence, misere)
        self.lead, self.end = min(moves) * misere, self.start + 2 * self.period + 2 * max(moves)
        self.true = symbols(moves, self.end + self.period, sequence, misere)
        self.spelled = ["PN"[symbol] if sequence == "outcome" else str(symbol) for symbol in self.true]
        self.errors, self.seen = [], Counter()

    def require(self, sort, truth, *where):
        self.seen[sort] += 1
        self.errors += [(sort, self.at, *where)] * (not truth)

    def read(self):
        sections = self.argument.sections
        for overview in (section for section in sections if section.heading == "The cases"):
            for letter, text in _LETTERS.findall(overview.blocks[0].text.partition("The proof")[0]):
                self.at[letter] = value(text, self.at)
        cases = [section for section in sections if re.match("The (one )?case( |$)", section.heading)]
        mine = [case for case in cases if value(case.heading.partition("case ")[2] or "True", self.at)]
        self.require("cover", mine or not cases)
        for section in [inner for case in mine for inner in case.sections] if cases else sections:
            self._section(section)
        if self.argument.strategy:
            errors = strategy_errors(self.argument.strategy, self.moves, self.misere, self.at, self.end)
            self.require("json", not errors, errors)
        if (board := self.argument.board) and value(board.domain, self.at):
            for x, symbol in enumerate(self.true):
                self.require("board", bool(value(board.losing, {**self.at, "x": x})) == (not symbol), x)
                self.require("board", not board.value or value(board.value, {**self.at, "x": x}) == symbol, x)
        return self.errors

    def _section(self, section):
        left, points, takes, place = range(self.lead, self.end), None, {}, []
        for block in section.blocks:
            if block.kind == "paragraph" and (
                said := re.match("So the P-positions .* with (.*).", block.text)
            ):
                for x, symbol in enumerate(self.true):
                    self.require("losing", bool(value(said[1], {**self.at, "x": x})) == (not symbol), x)
            elif block.kind == "paragraph" and re.fullmatch(r"Let . = [^.]*\.", block.text):
                place = _LETTERS.findall(block.text)
                points = [self._point(x, place) for x in left]
            elif block.kind == "paragraph" and (said := re.match("Write .* as (.*), with", block.text)):
                points = [self._digits(x, said[1]) for x in left]
            elif block.kind == "paragraph" and (
                re.match("(With|For|In|After|From) .*:$", block.text) or " = " in block.text
            ):
                if section.heading == "The picture":
                    return
                until = re.search(r", while (.*?)(, with|:)", block.text)
                letters = _LETTERS.findall(block.text) if "counted from" not in block.text else []
                inside = {x for x in left if not until or value(until[1], self._point(x, place))}
                points = [self._point(x, place + letters) for x in sorted(inside)]
                left = [x for x in left if x not in inside]
                if "counted from" in block.text or "by the place" in block.text:
                    return
            if points is None and block.kind != "paragraph":
                points = [self._point(x, []) for x in left]
            if block.kind == "word":
                self._word(block.runs)
            elif block.kind == "lines" and section.heading in ("The outcomes", "The nim-values"):
                self._written_word(block.lines)
            elif section.heading.endswith("least"):
                for line in block.lines:
                    self._least(line)
            elif block.kind == "table" and block.header[-1] == "P-positions":
                self._losing(block.rows, points)
            elif block.kind == "table" and block.header[0] == "block" and len(block.header) > 3:
                self._reach(block, points, "That covers the first" in getattr(section.blocks[-1], "text", ""))
            elif block.kind == "table" and block.header == ("row", "if", "take"):
                takes = self._strategy(block.rows, points)
            elif section.heading in ("The strategy", "No move from P to P") and block.kind != "paragraph":
                self._reasons(block, points, takes if section.heading == "The strategy" else None)

    def _point(self, x, letters):
        known = {**self.at, "x": x}
        for letter, text in letters:
            known[letter] = value(text, known)
        return known

    def _digits(self, x, total):
        known, rest = {**self.at, "x": x}, x - self.lead
        for digit, unit in re.findall(r"([a-z])\*(\(.*?\)|\w+)(?= \+ [a-z](?:\*[(\w]|$))", total):
            known[digit], rest = divmod(rest, value(unit, self.at))
        return {**known, total[-1]: rest}

    def _word(self, runs):
        parts = {False: [], True: []}
        for (repeats, loop), group in groupby(runs, key=lambda run: (run.repeats, run.loop)):
            powers = [(run.symbols.replace(" ", ""), run.count) for run in group]
            parts[repeats] += [(powers, loop)] if loop else powers
        self._compare(parts[False], parts[True])

    def _written_word(self, lines):
        parts = {False: [], True: []}
        for label, text in (line.split(": ", 1) for line in lines):
            stack = [parts[label == "For ever"]]
            for token in re.findall(r"(?:for|if) [^\[\]]* \]|\S+", text):
                if token == "[":
                    stack.append([])
                elif token.endswith("]"):
                    body = stack.pop()
                    stack[-1].append((body, token[:-2]))
                else:
                    base, _, count = token.rpartition(":")[2].partition("^")
                    stack[-1].append((base.strip("()"), count or "1"))
        self._compare(parts[False], parts[True])

    def _expanded(self, items, known):
        text = ""
        for inside, times in items:
            if said := re.fullmatch("for (.) = (.*), …, (.*)", times):
                passes = range(value(said[2], known), value(said[3], known) + 1)
                text += "".join(self._expanded(inside, {**known, said[1]: k}) for k in passes)
            elif times.startswith("if "):
                text += self._expanded(inside, known) if value(times[3:], known) else ""
            else:
                self.require("exponent", value(times, known) >= 0, times)
                text += inside * value(times, known)
        return text

    def _compare(self, prefix, cycle):
        first, then = self._expanded(prefix, self.at), self._expanded(cycle, self.at)
        word, true = first + then * 3, "".join(self.spelled[self.lead :])
        period = "".join(self.spelled[self.start :][: self.period])
        is_long = len(then) == len(period) if cycle else len(first) >= self.start + self.period - self.lead
        self.require("word", word[: len(true)] == true[: len(word)] and is_long)

    def _losing(self, rows, points):
        for point in points:
            said = [losing for _, heaps, losing in rows if value(heaps, point)]
            claims = [bool(value({"all": "True", "none": "False"}.get(text, text), point)) for text in said]
            self.require("losing", claims == [not self.true[point["x"]]], point)

    def _reach(self, table, points, finite):
        takes, covered = [value(text.removeprefix("take "), self.at) for text in table.header[3:]], set()
        points = points[: self.period + max(self.moves)] if finite else points
        for _, heaps, *cells in table.rows:
            inside = [point for point in points if heaps == "all" or value(heaps, point)]
            covered |= {point["x"] for point in inside}
            for _, run in groupby(enumerate(inside), key=lambda pair: pair[1]["x"] - pair[0]):
                strip = [point for _, point in run]
                begun = strip[0] is points[0] and strip[0].get("r")  # the later periods may start within one
                for k, point in enumerate([] if begun and "j" not in heaps and "y" not in heaps else strip):
                    for take, cell in zip([0, *takes], cells, strict=True):
                        word, x = cell.split(" in ")[0].rstrip("…"), point["x"] - take
                        said = word[k % len(word)]
                        self.require(
                            "reach",
                            said == self.spelled[x] if x >= self.lead else said == "-" or "'" in cell,
                            heaps,
                            point,
                        )
        self.require("reach", covered == {point["x"] for point in points})

    def _strategy(self, rows, points):
        """For each N-position, its row and the heap that is left."""
        found = {}
        for point in (point for point in points if self.true[point["x"]]):
            number, _, take = next(
                row for row in rows if row[1] in ("always", "otherwise") or value(row[1], point)
            )
            left = point["x"] - value(take, point)
            self.require(
                "strategy", point["x"] - left in self.moves and left >= 0 and not self.true[left], point
            )
            found[point["x"]] = number, left
        return found

    def _reasons(self, block, points, takes):
        groups = []
        for row in block.rows if block.kind == "table" else ():
            groups += [(row[0], [])] * bool(row[0])
            groups[-1][1].append(row[3] if row[1] == "any" else row[1:])
        for line in block.lines if block.kind == "lines" else ():
            label, said = line.split(" ", 1)[1].split(": ", 1)
            parts = [
                re.fullmatch("from (.*?) to (.*?), which (?:is|are) (.*)", part)
                for part in said[:-1].split("; ")
            ]
            groups.append((label, [part.groups() for part in parts] if all(parts) else [said]))
        for label, reasons in groups:
            if takes is not None:
                steps = [(p, takes[p["x"]][1]) for p in points if takes.get(p["x"], [None])[0] == label]
            else:
                ends = [value(end, self.at) for end in label.split(" to ")]
                moves = [(p, p["x"] - take) for p in points for take in range(ends[0], ends[-1] + 1)]
                steps = [(p, left) for p, left in moves if not self.true[p["x"]] and left >= self.lead]
            for point, left in steps:
                self.require("reason", self._explains(reasons, point, left, takes is not None), label, point)

    def _explains(self, reasons, point, left, losing):
        """Whether some reason speaks of this move, and each that does is true."""
        letter = next(name for name in reversed(point) if name not in self.at)
        place, landing = point[letter], point[letter] - point["x"] + left

        def same(number):
            return (number - landing) % self.period == 0 if letter != "x" else number == landing

        verdicts = []
        for reason in reasons:
            if isinstance(reason, str):
                verdicts.append(self._sentence(reason, place, landing) and bool(self.true[left]) != losing)
            elif value(reason[0], point):
                heaps, to, why = reason
                if " … " in to or " or " in to:
                    ranges = [[value(end, point) for end in part.split(" … ")] for part in to.split(" or ")]
                    verdicts.append(any(same(y) for ends in ranges for y in range(ends[0], ends[-1] + 1)))
                    continue
                listed = re.fullmatch(r". in (\(.*\))", heaps)
                there = (
                    value(f"({to})", point)[value(listed[1], point).index(place)]
                    if listed
                    else value(to, point)
                )
                is_right = same(there) and (re.search("[PN]( in|$)", why)[0][0] == "P") == losing == (
                    not self.true[left]
                )
                if said := re.match(r"(even|odd|(?:(.*) plus )?([\d, ort]+) mod (\d+)), so", why):
                    remainders = {"even": [0], "odd": [1]}.get(said[1]) or _numbers(said[3])
                    is_right &= (there - value(said[2] or 0, point)) % int(said[4] or 2) in remainders
                verdicts.append(is_right)
        return bool(verdicts) and all(verdicts)

    @staticmethod
    def _sentence(text, place, landing):
        if said := re.search("is (even|odd) at every P-position, and this move is odd", text):
            return place % 2 == (said[1] == "odd") != landing % 2
        if said := re.search(r"% (\d+) is (.*), and the move(?:, .*,)? makes that (.*)\.", text):
            step = re.search(r"which is (\d+) mod", text)
            if step and (place - landing - int(step[1])) % int(said[1]):
                return False
            held, reached = map(_numbers, said.group(2, 3))
            return (
                place % int(said[1]) in held
                and landing % int(said[1]) in reached
                and not {*held} & {*reached}
            )
        return "it reaches only" in text

    def _has(self, x, said):
        return self.spelled[x] == said[-1]

    def _least(self, line):
        if (when := re.match("If (.*?), the preperiod", line)) and not value(when[1], self.at):
            return
        if said := re.search("preperiod is (?:no less than )?(.*?)[,:.]", line):
            self.require("least", line.startswith("Elsewhere") or value(said[1], self.at) == self.start, line)
        symbol = r"(is [PN]|has the value \d+)"
        start = self.start + max(self.moves) + self.lead
        cycle = range(start, start + self.period)
        if said := re.search("cycle, (.*) occurs exactly once", line):
            self.require(
                "least", sum("".join(self.spelled[x:]).startswith(said[1]) for x in cycle) == 1, line
            )
        elif said := re.search("one run of (.) has the length (.*), and", line):
            once = "".join(self.spelled[x] for x in cycle)
            edge = len(once.rstrip(said[1]))
            *others, longest = sorted(map(len, re.findall(said[1] + "+", once[edge:] + once[:edge])))
            self.require("least", longest == value(said[2], self.at) and longest not in others, line)
        elif "Going once round" in line:
            tests = re.findall(rf"(x(?: - [^,]*?)?) (does not|is not|{symbol[1:-1]})", line.split(": ")[-1])
            fits = [
                x for x in range(start + 2 * max(self.moves), start + 2 * max(self.moves) + self.period)
                if all(self._fits(x, value(heap, {**self.at, "x": x}), said) for heap, said in tests)
            ]  # fmt: skip
            self.require("least", len(fits) == 1, line)
        else:
            for heap, said in re.findall(rf"heap ([^,]*?)(?:, in \w+,)? {symbol}", line):
                self.require("least", self._has(value(heap, self.at), said), line)

    def _fits(self, x, heap, said):
        here, there = (self.start + (place - self.start) % self.period for place in (x, heap))
        return self.true[here] != self.true[there] if said.endswith("not") else self._has(there, said)


def rows_by_case(argument):
    """The strategy rows under each case's heading. One game is one case, with no heading."""

    def rows(section):
        tables = (
            block for block in section.blocks if block.kind == "table" and block.header[:2] == ("row", "if")
        )
        return [row for table in tables for row in table.rows] + [
            row for inner in section.sections for row in rows(inner)
        ]

    found = {section.heading: rows(section) for section in argument.sections if section.sections}
    return found or {"": [row for section in argument.sections for row in rows(section)]}
