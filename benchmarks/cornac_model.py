"""Runs in the peers' environment: saves a 64-factor model for Cornac's server, and prints its path."""

import json
import sys

import cornac
import pandas as pd

train = pd.read_parquet(f"{sys.argv[1]}/train.parquet").astype({"user": str, "item": str})
data = cornac.data.Dataset.from_uir(train[["user", "item", "rating"]].itertuples(index=False))
print(json.dumps(cornac.models.MF(k=64, max_iter=5, seed=0).fit(data).save(sys.argv[2], save_trainset=True)))
