from nimatlas.kinds.anypiles.lean.heaps import Pile
from nimatlas.lean.files import NotExportable


def pile(*_: object) -> Pile:
    raise NotExportable("the library has no lemmas for a sum of a game that is given by rules")
