"""Runs in the peers' environment: fits LightFM on TF-IDF features, and prints its seconds and lists of new items."""

import json
import os
import sys
import time

import numpy as np
import pandas as pd
from lightfm import LightFM
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

train, items = (pd.read_parquet(f"{sys.argv[1]}/{name}.parquet") for name in ("train", "items"))
features = TfidfVectorizer(sublinear_tf=True, dtype=np.float32).fit_transform(items.text.fillna(""))
old, users = items.index[~items.new], pd.Index(train.user.unique())
X = sparse.coo_matrix((np.ones(len(train)), (users.get_indexer(train.user), old.get_indexer(train.item))))
model, started = LightFM(no_components=128, loss="warp", random_state=0), time.perf_counter()
model.fit(X, item_features=features[~items.new.to_numpy()], epochs=int(sys.argv[2]), num_threads=os.cpu_count())
seconds = time.perf_counter() - started
bias, vectors = model.get_item_representations(features[items.new.to_numpy()])
best = np.argsort(-(model.user_embeddings @ vectors.T + bias))[:, :20]
print(
    json.dumps({"seconds": seconds, "users": users.tolist(), "lists": items.index[items.new].to_numpy()[best].tolist()})
)
