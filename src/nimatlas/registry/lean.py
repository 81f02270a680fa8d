"""A certificate as a Lean file, and what Lean makes of it."""

from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from nimatlas.algebra.verdict import Rejected, Undecided
from nimatlas.claims.answers import Answer
from nimatlas.claims.proofs.lean import LeanFile, LeanVerdict
from nimatlas.claims.record import Certificate
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.lean import kernel
from nimatlas.lean.files import Export, NotExportable
from nimatlas.outputs import write_whole
from nimatlas.progress import Progress
from nimatlas.registry.checking import check, game_of, loaded, place_of
from nimatlas.registry.kinds import stage
from nimatlas.registry.verification import findings_of, proved_conjectures


def export(certificate: Certificate, folder: Path = Path()) -> Export:
    """Or raise `NotExportable`. No checker of ours is asked. The files that it rests on lie in `folder`.

    A kind's `lean` stage has `export(game, certificate)`, which takes `supports` too if there are any.
    """
    kind, name = place_of(certificate)
    if not (exporter := stage(kind, "lean", name)):
        raise NotExportable(f"the library has no lemmas for a certificate of the kind {name}")
    supports = {support: loaded(support, folder) for support in certificate.supports}
    options = {"supports": supports} if supports else {}
    try:
        made: Export = exporter.export(game_of(certificate), certificate, **options)
    except Undecided as limit:
        raise NotExportable(f"its steps were not found, since {limit}") from None
    except Rejected as fault:
        raise NotExportable(f"its certificate is at fault, since {fault}") from None
    except InputError as error:
        raise NotExportable(f"its game or a formula has no meaning ({str(error).rstrip('.')})") from None
    return made


@dataclass(frozen=True)
class Asked:
    """A theorem with its file's `text`, or else with the `reason` that it has none."""

    name: str
    certificate: Certificate
    text: str | None = None
    left_out: str | None = None
    reason: str | None = None

    @classmethod
    def of(cls, theorem: Theorem[Any, Any], name: str, folder: Path = Path()) -> Self:
        try:
            made = export(theorem.certificate, folder)
        except NotExportable as missing:
            return cls(name, theorem.certificate, reason=str(missing))
        findings = (*findings_of(theorem), *proved_conjectures(theorem))
        printed = dict.fromkeys(finding.statement for finding in findings)
        return cls(name, theorem.certificate, made.text(printed), made.left_out)

    def verdict(self) -> LeanVerdict:
        about = self.name, self.certificate.game, self.certificate.convention
        if self.text is None:
            return LeanVerdict(*about, "not exportable", self.reason, None, None)
        status, reason = kernel.check(self.text)
        return LeanVerdict(*about, status, reason, self.left_out, kernel.version())


def write_file(answer: Answer, file: Path) -> LeanFile:
    """For `--lean`. Where there is nothing to write, a file of that name stays as it is."""
    if not answer.certificate:
        return LeanFile(str(file), False, "nothing was proved", None)
    asked = Asked.of(answer.theorem or check(answer.certificate), str(file))
    if asked.text:
        write_whole(file, asked.text.encode())
    return LeanFile(str(file), bool(asked.text), asked.reason, asked.left_out)


def verdicts(
    theorems: Mapping[str, Theorem[Any, Any]], folder: Path, cores: int, progress: Progress
) -> tuple[LeanVerdict, ...]:
    """For theorems by their files' names. This thread exports, since isl allows no other."""
    pool, futures = ThreadPoolExecutor(at_once := kernel.room(cores)), list[Future[LeanVerdict]]()
    try:
        for name, theorem in theorems.items():
            futures.append(pool.submit(Asked.of(theorem, name, folder).verdict))
            unfinished = [future for future in futures if not future.done()]
            progress("theorems in Lean", len(futures) - len(unfinished), len(theorems))
            if len(unfinished) > at_once:
                wait(unfinished, return_when=FIRST_COMPLETED)
        return tuple(future.result() for future in futures)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
