"""Runs in the peers' environment: prints SANSA's seconds and its top 20 for every user of the events in a folder."""

import json
import sys
import time

import numpy as np
import pandas as pd
from sansa import SANSA, ICFGramianFactorizerConfig, SANSAConfig, UMRUnitLowerTriangleInverterConfig
from scipy import sparse


def fitted(X: sparse.csr_matrix) -> SANSA:
    inverter = UMRUnitLowerTriangleInverterConfig(scans=1, finetune_steps=5)
    return SANSA(SANSAConfig(float(sys.argv[2]), float(sys.argv[3]), ICFGramianFactorizerConfig(), inverter)).fit(
        X.copy()
    )


def best(model: SANSA, rows: sparse.csr_matrix) -> np.ndarray:
    """Its own `recommend` fails where a user has under 20 scores."""
    scores = model.forward(rows).toarray()
    scores[rows.nonzero()] = -np.inf
    top = np.argpartition(scores, -20, axis=1)[:, -20:]
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, 1), axis=1), 1)


log = pd.read_parquet(f"{sys.argv[1]}/train.parquet")
X = sparse.csr_matrix((np.ones(len(log), np.float32), (log.user, log.item)))
fitted(sparse.random(3000, 2000, 0.01, "csr", np.float32, 0))  # Compiles its kernels.
started = time.perf_counter()
model = fitted(X)
fit_seconds = time.perf_counter() - started
lists = np.concatenate([best(model, X[first : first + 500]) for first in range(0, X.shape[0], 500)])
print(json.dumps({"fit": fit_seconds, "seconds": time.perf_counter() - started, "lists": lists.tolist()}))
