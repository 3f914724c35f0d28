"""A live catalogue: lists of new items beside LightFM's, and what rules and news cost on 200,000 items."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from harness import Row, dataset, peer_script
from logs import pair
from peers import median_time, timed
from protocols import judge_new, new_items, protocol

import cflit


def fitted(model: Any, train: pd.DataFrame, items: pd.DataFrame) -> float:
    model.fit(train[:20_000], items=items[items.index.isin(train.item[:20_000])])  # Loads the kernels.
    started = time.perf_counter()
    model.fit(train, items=items)
    return time.perf_counter() - started


def articles() -> Iterator[Row]:
    train, test, items, new = new_items()
    found = peer_script(
        "lightfm", "lightfm_new_items.py", 50, train=train, items=items.assign(new=items.index.isin(new))
    )
    lists = pd.DataFrame(found["lists"], found["users"]).stack().rename_axis(["user", "rank"]).reset_index(name="item")
    figures = cflit.evaluate(lists, test, 20)[["recall@20", "ndcg@20"]].tolist()
    yield {
        "model": "LightFM: 128 factors, WARP, 50 epochs",
        "recall / nDCG at 20": pair(figures),
        "fit": found["seconds"],
    }
    for model in (cflit.ContentMatch(n_factors=0, n_epochs=0), cflit.ContentMatch(), cflit.AutoRecommender()):
        seconds = fitted(model, train, items)
        yield {"model": repr(model), "recall / nDCG at 20": pair(judge_new(model, test, new)), "fit": seconds}


def shop() -> Iterator[Row]:
    asked, items = protocol("online-retail"), dataset("online-retail").items[["title"]]
    unsold, launches = items.index.difference(asked.train.item), asked.test[~asked.test.item.isin(asked.train.item)]
    for label, given in (("without", None), ("with", items)):
        model = cflit.AutoRecommender().fit(asked.train, items=given)
        row = {"descriptions": label, "nDCG@10 with repeats / new": pair(asked.judge(model))}
        for column, candidates in (("in ordinary lists", None), (f"among the {len(unsold)} unsold", unsold)):
            lists = model.recommend(launches.user.unique(), candidates=candidates)
            row[f"recall@10 of launches, {column}"] = (
                cflit.evaluate(lists, launches)["recall@10"] if len(lists) else 0.0
            )
        yield row


def rules() -> Iterator[Row]:
    """Each time is a multiple of the same lists' time with no rule."""
    data, rng = cflit.generate_shop(3_000_000, 100_000, 200_100), np.random.default_rng(0)
    items = data.items.assign(few=rng.random(200_100) < 0.01, most=rng.random(200_100) < 0.9)
    news = items.sample(100, random_state=0)
    log, items, users = data.ratings[~data.ratings.item.isin(news.index)], items.drop(news.index), range(1, 2001)
    kinds = {"1% pass": {"where": {"few": True}}, "90% pass": {"where": {"most": True}}}
    kinds["2 per brand"] = {"max_per": {"brand": 2}}
    for model in (cflit.AutoRecommender(), cflit.ImplicitALS(n_epochs=3), cflit.GraphFilter(), cflit.Trending()):
        seconds = fitted(model, log, items)
        added = f"1/{seconds / timed(partial(model.fold_in, items=news))[1]:,.0f} of a fit"
        for whom, clock in (
            ("one user", lambda ask: median_time(ask, list(users[:200]))),
            ("2,000 users", lambda ask: timed(partial(ask, users))[1]),
        ):
            plain = clock(model.recommend)
            row = {"model": type(model).__name__, "lists for": whom, "time": plain}
            row |= {kind: f"{clock(partial(model.recommend, **rule)) / plain:.2f}×" for kind, rule in kinds.items()}
            yield row | {"adding 100 items": added * (whom == "one user")}
