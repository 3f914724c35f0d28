"""Runs in RecTools' environment: prints the seconds that one epoch of SASRec takes on the events in a folder."""

import json
import sys
import time

import pandas as pd
from rectools.dataset import Dataset
from rectools.models import SASRecModel

log = pd.read_parquet(f"{sys.argv[1]}/train.parquet")
events = {"user_id": log.user, "item_id": log.item, "weight": 1, "datetime": pd.to_datetime(log.position, unit="s")}
data = Dataset.construct(pd.DataFrame(events))
model = SASRecModel(n_factors=64, n_blocks=2, session_max_len=200, loss="softmax", epochs=1)
started = time.perf_counter()
model.fit(data)
print(json.dumps(time.perf_counter() - started))
