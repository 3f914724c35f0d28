"""List quality, and the time to fit ranking models and to serve lists."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from harness import Row, Split, dataset, peer, peer_script, race, reference_split
from peers import timed

import cflit


def quality() -> Iterator[Row]:
    splits = {
        name: reference_split(name)
        for name in ("ml-1m", "ml-100k", "cil", "ml-latest-small", "filmtrust", "movietweetings")
    }
    for name, (train, test) in (
        splits | {"ml-100k by time": cflit.split(dataset("ml-100k").ratings, by="time")}
    ).items():
        row: Row = {"data": name}
        horizon = None if name.endswith("by time") else "any"
        for model in (cflit.Popularity(), cflit.ImplicitALS(), cflit.EASE(), cflit.AutoRecommender(horizon=horizon)):
            figures = cflit.evaluate(model.fit(train), test)
            row[f"{type(model).__name__}()"] = figures["ndcg@10"]
        row["EASE(), without stars"] = cflit.evaluate(cflit.EASE().fit(train[["user", "item"]]), test)["ndcg@10"]
        yield row | {"items in its lists": round(figures["coverage@10"] * train.item.nunique())}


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
    rival = peer("implicit", split, factors=64, regularization=30, iterations=10)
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


def agreement() -> Iterator[Row]:
    """Our figures for a model's lists, beside those that ranx computes from the same lists."""
    train, test = reference_split("ml-100k")
    lists, liked = cflit.EASE().fit(train).recommend(n=10), test[test.rating >= 4]
    users = cflit.evaluate(lists, test, per_user=True).dropna()
    users["map@10"] *= np.minimum(users.n_targets, 10) / users.n_targets  # ranx divides by all the targets.
    theirs = peer_script("ranx", "ranx_figures.py", lists=lists[lists.user.isin(liked.user)], liked=liked)
    for name, value in theirs.items():
        yield {
            "figure": name,
            "ours": users[name].mean(),
            "ranx": value,
            "difference": f"{abs(users[name].mean() - value):.0e}",
        }


def judging() -> Iterator[Row]:
    train, test = cflit.split(cflit.generate(6_000_000, 1_000_000, 20_000).ratings[["user", "item"]], by="user")
    for model in (cflit.Popularity(), cflit.ImplicitALS(n_epochs=2)):
        lists, seconds = timed(model.fit(train).recommend)
        mine = {"seconds": timed(partial(cflit.evaluate, lists, test))[1]}
        yield race(
            "Judge a million users' lists", mine, f"making them with {type(model).__name__}", {"seconds": seconds}
        )
