"""Measure cflit beside its peers, and regenerate nbs/benchmarks.md.

    python benchmarks/run.py                      everything
    python benchmarks/run.py races lists.speed    a section, and one table; "page" only redraws

The peers are installed into benchmarks/.peers, or CFLIT_PEERS. Building them needs a C++ compiler, SANSA needs
SuiteSparse's headers, Spark needs Java, and the servers are loaded by wrk.
CFLIT_DATA must hold the data sets that have no download. Run nothing else meanwhile.
"""

import json
import os
import sys
import time
from importlib import import_module
from pathlib import Path

# These pin OpenBLAS to slow kernels, and it reads them when NumPy is first imported.
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(variable, None)

RESULTS = Path(__file__).with_name("results.json")
SECTIONS = {
    "races": "ratings samplers lists large",
    "ratings": "accuracy others speed other_data",
    "lists": "quality speed visitors agreement judging",
    "logs": "records next_liked without_stars speed sansa",
    "constants": "libraries",
    "catalogue": "articles shop rules",
    "serving": "throughput endurance",
    "cluster": "default",
    "papers": "speed",
    "everyday": "speed calls",
    "scale": "growth memory repeats wide logs",
}
TABLES = [f"{section}.{table}" for section, tables in SECTIONS.items() for table in tables.split()]


def main(chosen: list[str]) -> None:
    from harness import PeerFailed

    if unknown := set(chosen) - {*SECTIONS, *TABLES, "page"}:
        sys.exit(f"No table {', '.join(unknown)}. Choose from {', '.join(TABLES)}.")
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    for table in (table for table in TABLES if not chosen or {table, table.split(".")[0]} & set(chosen)):
        module, function = table.split(".")
        results[table], started = [], time.perf_counter()
        try:
            for row in getattr(import_module(module), function)():
                print(table, row, flush=True)
                results[table].append(row)
        except PeerFailed as failure:
            results[table].append({"task": f"The rest is missing: {failure}"})
        print(table, f"took {time.perf_counter() - started:.0f} s", flush=True)
        RESULTS.write_text(json.dumps(results, indent=1) + "\n")
    import_module("page").write(results)


if __name__ == "__main__":
    main(sys.argv[1:])
