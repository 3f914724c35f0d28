"""The published protocols for logs, and their twins inside the training rows, for choosing constants."""

import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from harness import dataset, reference_split

import cflit

LOGS = ["ml-1m-order", "amazon-beauty", "diginetica", "gowalla", "online-retail", "ml-1m"]


class Protocol(NamedTuple):
    train: pd.DataFrame
    test: pd.DataFrame
    figures: tuple[str, str]
    history: pd.DataFrame | None = None

    def judge(self, model: Any) -> list[float]:
        """`figures` are named as in `evaluate`. One that ends in "*" allows repeats."""
        k = int(self.figures[0].rstrip("*").split("@")[1])
        results = {
            repeats: cflit.evaluate(model, self.test, k, self.history, exclude_rated=not repeats)
            for repeats in {name.endswith("*") for name in self.figures}
        }
        return [float(results[name.endswith("*")][name.rstrip("*")]) for name in self.figures]


def next_item(log: pd.DataFrame, validating: bool) -> Protocol:
    """Train without each user's last two events. The last is the test, and the one before it validates."""
    history, test = cflit.split(log, by="last")
    train, before = cflit.split(history, by="last")
    figures = "hit_rate@10", "ndcg@10"
    return Protocol(train, before, figures) if validating else Protocol(train, test, figures, history)


def prefixes(sessions: pd.DataFrame) -> pd.DataFrame:
    """Every beginning of a session with at least two events, as a session of its own."""
    ends = sessions.loc[sessions.groupby("user").cumcount() > 0, ["user", "position"]]
    ends = ends.assign(case=sessions.user.max() + 1 + np.arange(len(ends)))
    rows = sessions.merge(ends, on="user", suffixes=("", "_end")).query("position <= position_end")
    return rows.assign(user=rows.case)[["user", "item", "position"]]


def sessions(train: pd.DataFrame, test: pd.DataFrame, validating: bool) -> Protocol:
    if validating:
        late = train.user > train.user.max() - 6000
        train, test = train[~late], prefixes(train[late])
    history, last = cflit.split(test, by="last")
    return Protocol(train, last, ("hit_rate@20*", "mrr@20*"), history)


def shop(orders: pd.DataFrame, validating: bool) -> Protocol:
    train, test = cflit.split(orders, at="2011-10-02" if validating else "2011-11-01", span="30D")
    return Protocol(train, test[test.user.isin(train.user)], ("ndcg@10*", "ndcg@10"))


def new_items(validating: bool = False) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame, pd.Index]:
    """citeulike-t with every fifth article hidden: the training rows, the test rows, the articles and the new ones."""
    data, hidden = dataset("citeulike-t"), int(validating)
    saves, items = data.ratings, data.items
    if validating:
        saves, items = saves[saves.item % 5 > 0], items[items.index % 5 > 0]
    is_new = saves.item % 5 == hidden
    return saves[~is_new], saves[is_new], items, items.index[items.index % 5 == hidden]


def judge_new(model: Any, test: pd.DataFrame, new: pd.Index) -> list[float]:
    with warnings.catch_warnings(action="ignore", category=cflit.CflitWarning):  # Some users saved only new ones.
        lists = model.recommend(test.user.unique(), 20, candidates=new)
    return cflit.evaluate(lists, test, 20)[["recall@20", "ndcg@20"]].tolist()


def protocol(name: str, validating: bool = False) -> Protocol:
    data = dataset(name)
    if name in ("ml-1m-order", "amazon-beauty"):
        return next_item(data.ratings, validating)
    if name == "diginetica":
        return sessions(data.ratings, data.test, validating)
    if name == "online-retail":
        return shop(data.ratings, validating)
    train, test = reference_split(name) if data.test is None else (data.ratings, data.test)
    k = 10 if data.test is None else 20
    return Protocol(
        *(cflit.split(train, 0.1, random_state=1) if validating else (train, test)), (f"recall@{k}", f"ndcg@{k}")
    )
