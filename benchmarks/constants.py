"""Choose the constants of the models for logs, on validation rows that lie inside the training data.

    python benchmarks/constants.py [WORD...]     only the sweeps with one of these words; all take half an hour

Each line tries one other value, with the rest as they are. No test row is read.
"""

import sys
import time
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np
from harness import Row
from protocols import judge_new, new_items, protocol

import cflit
from cflit.models.lists import buy_again, content_match, graph_filter, next_item, sequence_net, transitions
from cflit.models.reranking import learning_to_rank, rehearsals, reranker
from cflit.models.reranking.learning_to_rank import Examples, Ranking


class Sweep(NamedTuple):
    model: str
    data: list[str]
    module: Any  # None for a setting of the model.
    name: str
    others: list[Any]


SPARSE, ORDERED = ["amazon-beauty", "diginetica"], ["ml-1m-order", "amazon-beauty"]
SWEEPS = [
    Sweep("NextItem", SPARSE, transitions, "SHRINK", [0, 3, 50]),
    Sweep("NextItem", SPARSE, transitions, "RATE", [0.5, 0.85]),
    Sweep("NextItem", SPARSE, next_item, "MEMORY", [0.4, 0.8]),
    Sweep("NextItem", SPARSE, None, "n_neighbors", [50, 400]),
    Sweep("NextItem", ["ml-1m-order"], transitions, "DROPOUT", [0, 1]),
    Sweep("NextItem", ["ml-1m-order"], transitions, "RIDGES", [[(0.6, 150), (0.9, 500)], [(0.6, 400), (0.9, 1500)]]),
    Sweep("SequenceNet", ["ml-1m-order"], None, "learning_rate", [0.01, 0.02, 0.035]),
    Sweep("SequenceNet", ["ml-1m-order"], None, "n_factors", [48, 96]),
    Sweep("SequenceNet", ["ml-1m-order"], None, "effort", [0.5]),
    Sweep("SequenceNet", ["ml-1m-order"], sequence_net, "N_RIVALS", [512, 2048]),
    Sweep("GraphFilter", ["gowalla"], None, "popularity", [0.3, 0.5]),
    Sweep("GraphFilter", ["gowalla"], None, "smoothing", [0.15, 0.6]),
    Sweep("GraphFilter", ["gowalla"], None, "n_neighbors", [150, 600]),
    Sweep("GraphFilter", ["gowalla"], None, "n_factors", [0, 256]),
    Sweep("GraphFilter", ["gowalla"], graph_filter, "SHORTLIST", [50, 300]),
    Sweep("BuyAgain", ["online-retail"], buy_again, "GAPS_PER_HALF_LIFE", [2, 4, 16]),
    Sweep("BuyAgain", ["diginetica"], buy_again, "STEPS_PER_HALF_LIFE", [1, 16]),
    Sweep("ContentMatch", ["citeulike-t"], None, "n_factors", [0, 64, 256]),
    Sweep("ContentMatch", ["citeulike-t"], content_match, "TOPIC_WEIGHT", [0.3, 0.8]),
    Sweep("ContentMatch", ["citeulike-t"], None, "n_epochs", [0, 1, 8]),
    Sweep("Reranker", ["online-retail"], rehearsals, "N_SPANS", [2, 8]),
    Sweep("Reranker", ["gowalla"], rehearsals, "GAP_TARGETS", [30_000, 90_000]),
    Sweep("Reranker", ORDERED, rehearsals, "DEPTH", [2, 16]),
    Sweep("Reranker", ["amazon-beauty"], rehearsals, "HIDDEN_SHARE", [0.15, 0.3]),
    Sweep("Reranker", ["amazon-beauty", "online-retail"], learning_to_rank, "KEPT_PER_TARGET", [3, 15]),
    Sweep("Reranker", ["amazon-beauty", "online-retail"], learning_to_rank, "PENALTY", [20, 500]),
    Sweep("Reranker", ["amazon-beauty", "gowalla", "online-retail"], reranker, "LONG", [50, 200]),
    Sweep("Reranker", ["amazon-beauty", "online-retail"], reranker, "SHORT", [10, 100]),
    Sweep("Reranker", ["amazon-beauty"], reranker, "UNUSUAL", [0, 0.2]),
    Sweep("Reranker", ["ml-1m-order"], sequence_net, "REHEARSAL_EFFORT", [1]),
    Sweep("Reranker", [*ORDERED, "online-retail"], None, "n_trees", [0, 30, 200]),
]


def tried(model: str, data: str, **settings: Any) -> Row:
    if data == "citeulike-t":
        train, test, items, new = new_items(validating=True)
        return {"figures": np.round(judge_new(getattr(cflit, model)(**settings).fit(train, items=items), test, new), 4)}
    asked, started = protocol(data, validating=True), time.perf_counter()
    fitted = getattr(cflit, model)(**settings).fit(asked.train)
    return {"fit": round(time.perf_counter() - started, 1), "figures": np.round(asked.judge(fitted), 4).tolist()}


usual = cache(tried)


def sweep(one: Sweep) -> Iterator[Row]:
    for data in one.data:
        yield {"data": data, "value": "as it is"} | usual(one.model, data)
        for value in one.others:
            if one.module is None:
                yield {"data": data, "value": value} | tried(one.model, data, **{one.name: value})
                continue
            with patch.object(one.module, one.name, value):
                yield {"data": data, "value": value} | tried(one.model, data)


def with_scikit_learn(data: str) -> Row:
    """The same rows and number of trees, with its log loss, and with our weighted sum as one more signal."""
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    trees = HistGradientBoostingClassifier(
        max_bins=63, min_samples_leaf=100, l2_regularization=20, max_features=0.5, early_stopping=False, random_state=0
    )
    linear = Ranking.learned

    def widened(X: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.column_stack([X, learning_to_rank.tamed(X) @ weights[:-1]])

    def learned(examples: Examples, checks: Examples, n_trees: int) -> Ranking:
        ranking = linear(examples, checks, 0)
        with threadpool_limits(1, "openmp"):
            weights = np.where(examples.hits, 1, np.exp(examples.offsets))
            trees.set_params(max_iter=n_trees).fit(widened(examples.X, ranking.weights), examples.hits, weights)
        return ranking

    def scores(ranking: Ranking, signals: np.ndarray) -> np.ndarray:
        X = widened(signals.reshape(len(signals), -1).T, ranking.weights)
        with threadpool_limits(1, "openmp"):
            return trees.predict_proba(X)[:, 1].astype(np.float32).reshape(signals.shape[1:])

    with patch.object(Ranking, "learned", learned), patch.object(Ranking, "scores", scores):
        return tried("Reranker", data)


def libraries() -> Iterator[Row]:
    for data in ("ml-1m-order", "online-retail"):
        for library, row in (("LightGBM", tried("Reranker", data)), ("scikit-learn", with_scikit_learn(data))):
            yield {"data": data, "trees by": library} | row | {"figures": " / ".join(map(str, row["figures"]))}


if __name__ == "__main__":
    for one in SWEEPS:
        if any(word in f"{one.model} {one.name}" for word in sys.argv[1:] or [""]):
            for row in sweep(one):
                print(one.model, one.name, *row.values(), sep="  ", flush=True)
