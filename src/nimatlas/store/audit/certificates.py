"""Check and word each certificate of a results folder, on several cores.

Those that others rest on go first, so that each is checked once. A check is handed only theorems that a
checker has accepted for this very folder, and any support that it is not handed, it checks for itself.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.findings import Finding
from nimatlas.claims.record import Certificate
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.progress import Progress
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import check, digest_of, loaded
from nimatlas.registry.verification import findings_of, proved_conjectures
from nimatlas.workers import Call, Workers

_FAULTS = (NotProved, InputError, OSError)
_BYTES_A_SECOND = 20_000  # of certificates, roughly


class Accepted(NamedTuple):
    theorem: Theorem[Any, Any]
    findings: tuple[Finding, ...]


Verdict = Accepted | str  # the fault
Theorems = dict[bytes, Theorem[Any, Any]]  # by the digests of their certificates


class _Judge:
    """Each process has its own, which lasts for one folder. The checkers know a theorem by its identity."""

    def __init__(self) -> None:
        self._accepted: Theorems = {}

    def __call__(self, certificate: Certificate, folder: Path, handed: Theorems, is_worded: bool) -> Verdict:
        self._accepted = handed | self._accepted
        try:
            theorem = check(certificate, folder=folder, accepted=self._accepted)
        except _FAULTS as fault:
            return str(fault)
        return Accepted(theorem, (*findings_of(theorem), *proved_conjectures(theorem)) if is_worded else ())


@contextmanager
def checking(files: Mapping[str, Path], cores: int, progress: Progress) -> Iterator["Checks"]:
    size = sum(map(_size, files.values()))
    with Workers(_Judge(), cores, size / _BYTES_A_SECOND) as workers:
        yield Checks(files, workers, progress)


class Checks:
    def __init__(self, files: Mapping[str, Path], workers: Workers[Verdict], progress: Progress) -> None:
        self._files, self._workers, self._progress = files, workers, progress
        self._certificates, self._calls = dict[str, Certificate](), dict[str, Call]()
        self._unread = dict[str, Verdict]()
        for name, file in files.items():
            try:
                self._certificates[name] = load(file)
            except _FAULTS as fault:
                self._unread[name] = str(fault)

    def begin(self, is_urgent: Callable[[str, Certificate], bool]) -> dict[str, Theorem[Any, Any]]:
        """Check the supports and the urgent ones, and set the rest going. Return the urgent theorems."""
        certificates, accepted = self._certificates, Theorems()
        supports = {name: _supports(one, self._files[name].parent) for name, one in certificates.items()}
        every = {key: support for listed in supports.values() for key, support in listed.items()}
        calls = {key: self._workers.submit(every[key], Path(), {}, False) for key in _longest_first(every)}
        urgent = [name for name, certificate in certificates.items() if is_urgent(name, certificate)]
        for name in urgent:
            self._submit(name, {})
        for done, (key, call) in enumerate(calls.items()):
            self._progress("theorems that others rest on", done, len(calls))
            if isinstance(found := self._workers.result(call), Accepted):
                accepted[key] = found.theorem
        verdicts = {name: self._workers.result(self._calls[name]) for name in urgent}
        for name in _longest_first({name: one for name, one in certificates.items() if name not in verdicts}):
            wanted = (digest_of(certificates[name]), *supports[name])
            self._submit(name, {key: accepted[key] for key in wanted if key in accepted})
        return {name: found.theorem for name, found in verdicts.items() if isinstance(found, Accepted)}

    def _submit(self, name: str, handed: Theorems) -> None:
        self._calls[name] = self._workers.submit(
            self._certificates[name], self._files[name].parent, handed, True
        )

    def verdicts(self) -> dict[str, Verdict]:
        """In the order of the files."""
        found = dict(self._unread)
        for name, call in self._calls.items():
            self._progress("certificates", len(found), len(self._files))
            found[name] = self._workers.result(call)
        return {name: found[name] for name in self._files}


def _size(file: Path) -> int:
    with suppress(OSError):  # reading it meets the same fault
        return file.stat().st_size
    return 0


def _supports(certificate: Certificate, folder: Path) -> dict[bytes, Certificate]:
    found = {}
    with suppress(*_FAULTS):  # the certificate's own check meets the same fault
        for listed in dict.fromkeys(certificate.supports):
            support = loaded(listed, folder)
            found[digest_of(support)] = support
    return found


def _longest_first(certificates: dict[Any, Certificate]) -> list[Any]:
    """Those with supports stay together, for they share work."""
    return sorted(
        certificates, key=lambda key: (not certificates[key].supports, -len(certificates[key].text()))
    )
