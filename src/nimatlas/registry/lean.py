"""A certificate as a Lean file. No checker of ours is asked, so Lean's verdict is its own."""

from pathlib import Path

from nimatlas.claims.record import Certificate
from nimatlas.lean.files import Export, NotExportable
from nimatlas.registry.checking import game_of, loaded, place_of
from nimatlas.registry.kinds import stage


def export(certificate: Certificate, folder: Path = Path()) -> Export:
    """Or raise `NotExportable`. The files that it rests on lie in `folder`.

    A kind's `lean` stage has `export(game, certificate)`, which takes `supports` too if there are any.
    """
    kind, name = place_of(certificate)
    if not (exporter := stage(kind, "lean", name)):
        raise NotExportable(f"the library has no lemmas for a certificate of the kind {name}")
    supports = {support: loaded(support, folder) for support in certificate.supports}
    made: Export = exporter.export(
        game_of(certificate), certificate, **({"supports": supports} if supports else {})
    )
    return made
