"""Runs in the peers' environment: prints implicit's median seconds for one visitor's list."""

import json
import sys

import numpy as np
import pandas as pd
from implicit.als import AlternatingLeastSquares
from peers import median_time
from scipy import sparse
from threadpoolctl import threadpool_limits

log = pd.read_parquet(f"{sys.argv[1]}/train.parquet")
X = sparse.csr_matrix((np.ones(len(log), np.float32), (log.user, log.item)))
with threadpool_limits(1, "blas"):
    model = AlternatingLeastSquares(factors=64, regularization=30, iterations=3, random_state=0)
    model.fit(X, show_progress=False)
    rows = [X[int(user)] for user in pd.read_parquet(f"{sys.argv[1]}/visitors.parquet").user]
    print(json.dumps(median_time(lambda row: model.recommend(0, row, recalculate_user=True), rows)))
