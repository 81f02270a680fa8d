"""Re-check the certificates of a results folder, and the findings and cases that are called proved.

A proved finding must be, word for word, what this release makes of its certificate. Only where the manifest
names an earlier wording is it enough that the claim's data agree. Anyone can edit a manifest, so the words of
such a finding are never vouched for: the answer says so, and prints what the certificate does prove.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from nimatlas.claims.findings import Finding, Json
from nimatlas.kinds.lengths.statement import PROVED_ON, where
from nimatlas.registry.verification import findings_of
from nimatlas.store.audit.certificates import Verdict
from nimatlas.store.audit.notes import Audit
from nimatlas.store.findings.reader import read_row
from nimatlas.store.folder import WORDING

_CASE = ("game", "convention", "sequence", "condition", "preperiod", "period", "losing")
_NAME = ("id", "game", "convention")
_UNCLAIMING = ("name", "notes")  # keys of a conjecture's claim
_IN_WORDS = ("title", "word", "words")  # keys of a claim


def finding_faults(audit: Audit, verdicts: Mapping[str, Verdict]) -> Iterator[str]:
    """A proved finding or case must be what an accepted certificate says."""
    rows = audit.store.scan("findings").collect().to_dicts()
    proved: dict[str, list[Finding]] = defaultdict(list)
    cases = set[tuple[object, ...]]()
    for name, verdict in verdicts.items():
        if isinstance(verdict, str):
            yield f"{name}: {verdict}"
            continue
        audit.theorems[name] = verdict.theorem
        for finding in verdict.findings:
            proved[name] += [finding] * (finding.status == "proved")
            for with_words in (True, False):
                cases.update(_proved_cases(vars(finding), finding.claim, with_words))
    called = audit.store.scan("family_cases").filter(status="proved").select(_CASE).collect().rows()
    for row in rows:
        said = {**row, "claim": json.loads(row["claim"])}
        if row["study"] in ("conjectures", "mined", "piles"):
            said["claim"] = {
                key: value for key, value in dict(said["claim"]).items() if key not in _UNCLAIMING
            }
        if row["status"] != "proved" and not _is_proved_in_part(audit, said):
            yield f"the finding {row['id']} says where it is proved, and no accepted certificate says so."
        if row["status"] == "proved" and not _is_backed(audit, said, proved[row["certificate"]]):
            yield f"the finding {row['id']} is called proved, and no accepted certificate says so."
        called += _proved_cases(row, said["claim"], audit.store.manifest.wording == WORDING)
    for case in dict.fromkeys(called):
        if case not in cases:
            yield f"the case {case[3]} of {case[0]} is called proved, and no accepted certificate has it."
    audit.accepted.append(f"{len(verdicts):,} certificates, and the findings and cases that rest on them.")
    if statuses := Counter(row["status"] for row in rows if row["status"] != "proved"):
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        audit.unchecked.append(
            f"the findings that are not called proved ({counts}), but for their proved cases."
        )


def _is_backed(audit: Audit, row: Json, proved: list[Finding]) -> bool:
    for finding in (named for named in proved if _says(named, row, _NAME)):
        if _says(finding, row, ("statement", "latex", "claim")) and _is_drawn_as(finding, row):
            return True
        is_earlier = audit.store.manifest.wording < WORDING and _agrees(row["claim"], finding.claim)
        if is_earlier or _has_old_signs(finding, row):
            audit.accepted.append(
                f"the claim of {finding.id}, but NOT ITS WORDS, which are an earlier release's. "
                f"What is proved is this. {finding.statement}"
            )
            return True
    return False


def _has_old_signs(finding: Finding, row: Json) -> bool:
    """Whether it is a row with no `kind`, which differs only in how bitwise signs are bracketed and set."""
    old, new = (text.replace("(", "").replace(")", "") for text in (row["statement"], finding.statement))
    return not row["kind"] and old == new and not set(new).isdisjoint("&|^") and row["claim"] == finding.claim


def _is_proved_in_part(audit: Audit, row: Json) -> bool:
    """Whether its certificate bears out `proved_on`, and any sentence on where it is proved."""
    text = f"{row['statement']} {row['evidence']}"
    if not (listed := row["claim"].get("proved_on")) and PROVED_ON not in text:
        return True
    if not (theorem := audit.theorems.get(row["certificate"])) or theorem.certificate.kind != "lengths":
        return False
    [finding] = findings_of(theorem)
    is_worded = PROVED_ON not in text.replace(where(theorem.certificate), "")
    return _says(finding, row, _NAME) and listed == finding.claim["proved_on"] and is_worded


def _proved_cases(finding: Json, claim: Json, with_words: bool) -> Iterator[tuple[object, ...]]:
    for case in claim.get("cases", ()):
        if case.get("status") == "proved":
            whole = {**finding, **claim, **case, "condition": case["when"]}
            word = [case["word"]] if with_words and case.get("word") else []
            yield (*(whole[part] for part in _CASE), *word)


def _says(finding: Finding, row: Json, parts: tuple[str, ...]) -> bool:
    return all(getattr(finding, part) == row[part] for part in parts)


def _is_drawn_as(finding: Finding, row: Json) -> bool:
    """Whether the report would show the row with this finding's title and spans, or else as plain text."""
    stored = read_row(row | {"claim": json.dumps(row["claim"])})
    texts = ((stored.title, finding.title), (stored.statement, finding.statement))
    return not row["kind"] or (
        stored.kind == finding.kind and all((old, old.spans) == (new, new.spans) for old, new in texts)
    )


def _agrees(old: object, new: object) -> bool:
    """Whether two claims are the same, but for their words and for keys that the new one has gained."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in _IN_WORDS or (key in new and _agrees(old[key], new[key])) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_agrees, old, new))
    return old == new
