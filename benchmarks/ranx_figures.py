"""Runs in the peers' environment: prints ranx's figures for the lists in a folder."""

import json
import sys

import pandas as pd
from ranx import Qrels, Run, evaluate

lists, liked = (pd.read_parquet(f"{sys.argv[1]}/{name}.parquet") for name in ("lists", "liked"))
qrels = Qrels({str(user): dict.fromkeys(map(str, rows.item), 1) for user, rows in liked.groupby("user")})
run = Run({str(user): dict(zip(map(str, rows.item), 1 / rows["rank"])) for user, rows in lists.groupby("user")})
names = [f"{name}@10" for name in ("ndcg", "precision", "recall", "map", "hit_rate", "mrr")]
print(json.dumps(evaluate(qrels, run, names)))
