"""Label the stages in the output of `snakemake --rulegraph`, for the picture that `make rulegraph` draws."""

import re
import sys


def with_stages(graph: str) -> str:
    """A rule computes if it needs only `enumerate`, and detects if it reads another study rule's tables."""
    nodes = {name: node for node, name in re.findall(r'(\d+)\[label = "(\w+)"', graph)}
    first, last = {nodes["enumerate"]}, {nodes[name] for name in ("publish", "report", "all")}
    readers = {reader for node, reader in re.findall(r"(\d+) -> (\d+)", graph) if node not in first}
    explaining = {nodes["written_proofs"]}
    stages = {
        "enumerate": first,
        "compute": set(nodes.values()) - first - readers,
        "detect": readers - last - explaining,
        "explain": explaining,
        "report": last,
    }
    boxes = (
        f'subgraph cluster_{stage} {{label={stage}; fontname=sans; style="rounded,filled"; color=gray95; '
        f"{' '.join(sorted(members))}}}\n"
        for stage, members in stages.items()
    )
    return graph.rstrip().removesuffix("}") + "".join(boxes) + "}"


if __name__ == "__main__":
    print(with_stages(sys.stdin.read()))
