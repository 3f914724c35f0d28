"""Measure cflit beside its peers, and regenerate nbs/benchmarks.md.

    python benchmarks/run.py                      everything
    python benchmarks/run.py lists.speed page     some tables; "page" alone only redraws

The peers are installed into benchmarks/.peers, or CFLIT_PEERS. Building them needs a C++ compiler, SANSA needs
SuiteSparse's headers, Spark needs Java, and the servers are loaded by wrk.
CFLIT_DATA must hold the data sets that have no download. Run nothing else meanwhile.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

# These pin OpenBLAS to slow kernels, and it reads them when NumPy is first imported.
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(variable, None)

RESULTS = Path(__file__).with_name("results.json")
TABLES = [
    *(
        "ratings.speed",
        "ratings.accuracy",
        "ratings.other_data",
        "lists.quality",
        "lists.speed",
        "lists.visitors",
        "lists.agreement",
        "lists.judging",
        "papers.speed",
    ),
    *("logs.records", "logs.next_liked", "logs.without_stars", "logs.speed", "constants.libraries", "scale.logs"),
    *("catalogue.articles", "catalogue.shop", "catalogue.rules"),
    *("serving.throughput", "serving.endurance", "cluster.default"),
    *("everyday.speed", "everyday.calls", "scale.growth", "scale.memory", "scale.wide", "scale.speed"),
]


def main(chosen: list[str]) -> None:
    from harness import PeerFailed

    if unknown := set(chosen) - {*TABLES, "page"}:
        sys.exit(f"No table {', '.join(unknown)}. Choose from {', '.join(TABLES)}.")
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for table in (table for table in chosen or TABLES if table != "page"):
        module, function = table.split(".")
        results[table] = []
        try:
            for row in getattr(import_module(module), function)():
                print(table, row, flush=True)
                results[table].append(row)
        except PeerFailed as failure:
            results[table].append({"task": f"The rest is missing: {failure}"})
        RESULTS.write_text(json.dumps(results, indent=1) + "\n")
    import_module("page").write(results)


if __name__ == "__main__":
    main(sys.argv[1:])
