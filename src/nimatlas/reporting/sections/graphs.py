"""The report's section on games on graphs."""

from collections.abc import Iterator

from nimatlas.claims.pictures import DistancePicture, GraphPicture
from nimatlas.claims.terms import play_name
from nimatlas.reporting.charts.graphs import draw_distances, draw_graph
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.findings.claims import Graph
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    for finding in read(store, Graph, study="graphs"):
        title = f"{finding.title} under {play_name(finding.convention)}"
        rows = store.scan("graph_positions").filter(game=finding.game, convention=finding.convention)
        if finding.claim.edges is None:
            counted = rows.group_by("outcome", "distance").len().collect().rows()
            counts = {(outcome, distance): count for outcome, distance, count in counted}
            shown, figure = "the positions by outcome", draw_distances(DistancePicture(title, counts))
        else:
            labels, outcomes, values = map(list, rows.select("position", "outcome", "value").collect())
            picture = GraphPicture(title, labels, finding.claim.edges, outcomes, values)
            shown, figure = "every position", draw_graph(picture)
        yield chart(gallery, f"{title}: {shown}.", figure, subjects=[finding.id])
