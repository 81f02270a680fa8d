"""What `solve` and `check` give besides their answer: a certificate, a file for Lean, and a proof to read."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from nimatlas.api.reading import GameText, PathText
from nimatlas.claims.answers import Answer
from nimatlas.errors import InputError
from nimatlas.outputs import require_room_for_certificate, require_room_for_lean, write_whole

_Answer = TypeVar("_Answer", bound=Answer)


@dataclass(frozen=True)
class Extras:
    certificate: PathText | None
    lean: PathText | None
    proof: bool
    all_cases: bool

    @classmethod
    def of(
        cls, game: GameText, certificate: PathText | None, lean: PathText | None, proof: bool, all_cases: bool
    ) -> Self:
        """A file is refused now, before any work, if it may not be written."""
        read = [game] if isinstance(game, str) else []
        if certificate is not None:
            require_room_for_certificate(Path(certificate), read)
        if lean is not None:
            from nimatlas.lean.files import MARK

            require_room_for_lean(Path(lean), MARK, read)
            if certificate is not None and os.path.realpath(certificate) == os.path.realpath(lean):
                raise InputError(
                    f"{lean} cannot hold both the certificate and the Lean proof: name two files."
                )
        return cls(certificate, lean, proof or all_cases, all_cases)

    def given(self, answer: _Answer) -> _Answer:
        if self.certificate is not None and answer.certificate:
            write_whole(Path(self.certificate), answer.certificate.text().encode())
        if self.lean is not None:
            from nimatlas.registry.lean import write_file

            answer = answer.with_extras(lean=write_file(answer, Path(self.lean)))
        if self.proof:
            from nimatlas.registry.arguments import proof_of

            answer = answer.with_extras(
                proofs=tuple(proof_of(one, self.all_cases) for one in answer.findings)
            )
        return answer
