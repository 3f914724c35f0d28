"""List quality, and the time to fit ranking models and to serve lists."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from harness import Row, Split, dataset, ours, peer, race, reference_split
from peers import timed

import cflit
from cflit.kernels.measures import hit_figures


def quality() -> Iterator[Row]:
    splits = {
        name: reference_split(name)
        for name in ("ml-1m", "ml-100k", "cil", "ml-latest-small", "filmtrust", "movietweetings")
    }
    for name, (train, test) in (
        splits | {"ml-100k by time": cflit.split(dataset("ml-100k").ratings, by="time")}
    ).items():
        row: Row = {"data": name}
        for model in (cflit.Popularity(), cflit.ImplicitALS(), cflit.EASE(), cflit.AutoRecommender()):
            figures = cflit.evaluate(model.fit(train), test)
            row[repr(model)] = figures["ndcg@10"]
        yield row | {"items in its lists": round(figures["coverage@10"] * train.item.nunique())}


def ndcg_of(lists: pd.DataFrame, test: pd.DataFrame) -> float:
    liked = test[test.rating >= 4]
    n_liked, found = liked.groupby("user").size(), lists.merge(liked, on=["user", "item"])
    hits = np.zeros((len(n_liked), 10), bool)
    hits[n_liked.index.get_indexer(found.user), found["rank"] - 1] = True
    return hit_figures(hits, n_liked.to_numpy(), 10)["ndcg"]


def serving(where: str, split: Split, rival: Row) -> Iterator[Row]:
    train = split[0]
    user, model = int(train.user.min()), cflit.ImplicitALS(n_factors=64).fit(train)
    clocks = {"all_seconds": timed(model.recommend)[1], "one_seconds": timed(lambda: model.recommend(user))[1]}
    yield race(f"Top 10 for all users, 64 factors, {where}", clocks, "implicit", rival, clock="all_seconds")
    yield race(
        f"Top 10 for one user, as a DataFrame, {where}", clocks, "implicit, bare arrays", rival, clock="one_seconds"
    )


def speed() -> Iterator[Row]:
    split = reference_split("ml-1m")
    for iterations in (8, 10, 12, 15):
        rival = peer("implicit", split, factors=64, regularization=30, iterations=iterations)
        if (quality := ndcg_of(rival["lists"], split[1])) >= 0.35:
            break
    for n_epochs in range(3, 15):
        if (row := ours(cflit.ImplicitALS(n_epochs=n_epochs), split))["ndcg@10"] >= 0.35:
            break
    task = f"Fit to nDCG@10 0.35: ImplicitALS(n_epochs={n_epochs})"
    yield race(task, row, f"implicit: {iterations} iterations", rival | {"ndcg@10": quality}, "ndcg@10")
    yield from serving("ml-1m", split, rival)

    split = cflit.split(cflit.generate(2_000_000, 10_000, 100_000).ratings, 0.01)
    yield from serving("100,000 items", split, peer("implicit", split, factors=64, regularization=30, iterations=10))


def visitors() -> Iterator[Row]:
    """One visitor's list, from models with the same items and a hundred times the users."""
    logs = {
        f"{n_users:,} users": cflit.generate(6 * n_users, n_users, 2_000).ratings for n_users in (10_000, 1_000_000)
    }
    brief = {"n_epochs": 4}
    for model in (
        cflit.MF(**brief),
        cflit.KNN(),
        cflit.BayesianMF(**brief),
        cflit.EASE(),
        cflit.ImplicitALS(**brief),
        cflit.AutoRecommender(**brief),
    ):
        row: Row = {"model": type(model).__name__}
        for label, ratings in logs.items():
            model.fit(ratings.assign(user="u" + ratings.user.astype(str)))
            basket = ratings.item.value_counts().index[:200:20].tolist()
            row[label] = timed(partial(model.recommend_for, basket))[1]
        yield row | {"time grows": row["1,000,000 users"] / row["10,000 users"]}
