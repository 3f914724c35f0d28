"""Reading files, whole commands, and every public call at three sizes."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import pandas as pd
import serving
from harness import Row, peer_python, race
from peers import timed
from sizes import CALL_SIZES

import cflit
from cflit.data.datasets import dataset_folder

CFLIT = Path(sys.executable).with_name("cflit")
SURPRISE = """
import sys
from surprise import SVD, Dataset, Reader, accuracy
from surprise.model_selection import train_test_split
data = Dataset.load_from_file(sys.argv[1], Reader(line_format="user item rating", sep="::"))
train, test = train_test_split(data, 0.2, random_state=0)
accuracy.rmse(SVD().fit(train).test(test))
"""


def process(*command: Any, **environment: str) -> Row:
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True, env=os.environ | environment)
    return {"seconds": time.perf_counter() - started}


def clock(work: Any, patience: float = 3) -> Row:
    return {"seconds": timed(work, patience)[1]}


def speed() -> Iterator[Row]:
    ml_1m = dataset_folder("ml-1m") / "ratings.dat"
    theirs = clock(lambda: pd.read_csv(ml_1m, sep="::", header=None, engine="python"))
    yield race("read_ratings, ml-1m", clock(lambda: cflit.read_ratings(ml_1m)), 'pandas, sep="::"', theirs)
    with TemporaryDirectory() as folder:
        cflit.generate(10_000_000, 48_000, 17_800).ratings.to_csv(path := f"{folder}/ratings.csv", index=False)
        theirs = clock(lambda: pd.read_csv(path, engine="pyarrow"))
        yield race("read_ratings, 10 million rows", clock(lambda: cflit.read_ratings(path)), "pandas, pyarrow", theirs)

        command = (CFLIT, "evaluate", ml_1m, "--model", "MF")
        first, second = (process(*command, NUMBA_CACHE_DIR=folder) for _ in range(2))
    theirs = process(peer_python("surprise"), "-c", SURPRISE, ml_1m)
    yield race("cflit evaluate --model MF, ml-1m, whole process", second, "a Surprise script", theirs)
    yield race("The same, first run after installing", first, "a Surprise script", theirs)


def calls_at(folder: Path, size: tuple[int, int, int]) -> dict[str, float]:
    data, ratings, films, saved = (
        cflit.generate(*size, random_state=5),
        folder / "r.csv",
        folder / "i.csv",
        folder / "m",
    )
    data.ratings.to_csv(ratings, index=False)
    data.items.assign(tags=data.items.tags.str.join("|")).to_csv(films)
    (train, test), model = cflit.split(data.ratings), cflit.AutoRecommender()
    user, item = train.user.iloc[0], train.item.iloc[0]
    newcomer = train[train.user == user].assign(user=0)
    basket, tag = newcomer.item[:10].tolist(), data.items.tags.iloc[0][0]
    python = {
        "read_ratings": lambda: cflit.read_ratings(ratings),
        "read_items": lambda: cflit.read_items(films),
        "split": lambda: cflit.split(data.ratings),
        "fit, on 80%": lambda: model.fit(train, items=data.items),
        "predict, on 20%": lambda: model.predict(test),
        "predict_interval": lambda: model.predict_interval(test),
        "evaluate": lambda: cflit.evaluate(model, test),
        "recommend, everyone": model.recommend,
        "recommend, one user": lambda: model.recommend(user),
        "recommend_for, one visitor": lambda: model.recommend_for(basket),
        "similar_items": lambda: model.similar_items(item),
        "find_items": lambda: model.find_items("golden"),
        "explain": lambda: model.explain(user, item),
        "fold_in, one user": lambda: model.fold_in(newcomer),
        "fold_in, one item": lambda: model.fold_in(items=data.items[:1].set_axis([-1])),
        "recommend, with rules": lambda: model.recommend(user, where={"tags": tag}, max_per={"tags": 5}),
        "recommend, 10,000 own candidates": lambda: model.recommend(candidates=test[:10_000]),
        "recommend_users": lambda: model.recommend_users(item),
        "forget, one user": lambda: model.forget(user),
        "save": lambda: model.save(saved),
        "load": lambda: cflit.load(saved),
    }
    commands = {
        "--help": [],
        "info": [ratings],
        "predict": [saved, ratings],
        "recommend": [saved, "--user", user],
        "similar": [saved, item],
        "recommend-users": [saved, item],
        "fold-in": [saved, "--items", films, "-o", saved],
        "forget": [saved, "--user", user, "-o", folder / "smaller"],
        "fit": [ratings, "--items", films, "-o", saved],
    }
    times = {name: clock(call, 0.5)["seconds"] for name, call in python.items()}
    bodies = {"recommend": {"history": basket}, "similar": {"items": int(item)}, "predict": {"X": [[1, 1]]}}
    with serving.ours(model) as (address, _), httpx.Client(base_url=address, trust_env=False) as client:
        for route, body in bodies.items():
            times[f"POST /{route}"] = clock(partial(client.post, f"/{route}", json=body), 0.5)["seconds"]
        times["GET /items"] = clock(partial(client.get, "/items?query=golden"), 0.5)["seconds"]
    return times | {f"cflit {name}": process(CFLIT, name, *words)["seconds"] for name, words in commands.items()}


def calls() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        calls_at(Path(folder), CALL_SIZES["2,000"])  # Loads the kernels.
        table = pd.DataFrame({f"{name} ratings": calls_at(Path(folder), size) for name, size in CALL_SIZES.items()})
    yield from table.rename_axis("call").reset_index().to_dict("records")
