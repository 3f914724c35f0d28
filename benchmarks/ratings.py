"""Rating accuracy and the time that it takes."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from harness import PeerFailed, Row, dataset, ours, peer, race, reference_split
from peers import timed

import cflit

BEST = {"n_factors": 63, "n_epochs": 600}
PAIRWISE = {"name": "pearson_baseline", "user_based": False}
PEERS: dict[str, tuple[str, dict[str, Any]]] = {
    "LIBMF: 64 factors, 10 epochs": ("libmf", {"k": 64, "epochs": 10}),
    "LIBMF: 40 factors, 10 epochs": ("libmf", {"k": 40, "epochs": 10}),
    "Cornac: MF, 32 factors": ("cornac", {"k": 32, "max_iter": 40, "learning_rate": 0.01, "lambda_reg": 0.05}),
    "cmfrec: 32 factors, CG": ("cmfrec", {"k": 32, "niter": 10, "lambda_": 0.08, "use_cg": True, "use_float": True}),
    "cmfrec: 32 factors, CG, 4 rounds": ("cmfrec", {"k": 32, "niter": 4, "lambda_": 0.06, "use_float": True}),
    "LensKit: ALS, 32 factors": ("lenskit", {"embedding_size": 32, "epochs": 10, "regularization": 0.08}),
    "Surprise: SVD": ("surprise", {}),
    "Surprise: SVD, tuned": ("surprise", {"n_epochs": 40, "lr_all": 0.01, "reg_all": 0.05}),
    "Surprise: KNNBaseline by item": ("surprise", {"algorithm": "KNNBaseline", "sim_options": PAIRWISE}),
    "Spark: ALS, 32 factors": ("spark", {"rank": 32, "maxIter": 10, "regParam": 0.05}),
    "SMURFF: 32 factors, 100 sweeps": ("smurff", {"num_latent": 32, "burnin": 20, "nsamples": 80, "precision": 1.5}),
    "myFM: probit, rank 32, 300 sweeps": ("myfm", {"rank": 32, "sweeps": 300, "ordinal": True}),
}


@cache
def theirs(label: str) -> Row:
    name, settings = PEERS[label]
    try:
        return peer(name, reference_split("ml-1m", 0.1), **settings)
    except PeerFailed as failure:
        return {"note": str(failure)}


@cache
def mine(name: str, tags: bool = False, **settings: Any) -> Row:
    model, data = getattr(cflit, name)(**settings), dataset("ml-1m")
    split = [part[["user", "item", "rating"]] for part in reference_split("ml-1m", 0.1)]  # The peers get no dates.
    row = ours(model, split, **({"items": data.items, "users": data.users} if tags else {}))
    label = ", ".join(f"{key}={value}" for key, value in settings.items())
    return row | {
        "label": f"{name}({label}){' with tags' * tags}",
        "predict_seconds": timed(lambda: model.predict(split[1]), 1)[1],
    }


def speed() -> Iterator[Row]:
    for task, row, label, clocks in [
        ("Fit UCMF()", mine("UCMF", tags=True), "Surprise: SVD", ["seconds"]),
        ("Fit KNN() and predict", mine("KNN"), "Surprise: KNNBaseline by item", ["seconds", "predict_seconds"]),
        (
            "Predict 100,000 pairs: BayesianMF()",
            mine("BayesianMF"),
            "myFM: probit, rank 32, 300 sweeps",
            ["predict_seconds"],
        ),
    ]:
        if "rmse" in (rival := theirs(label)):
            row, rival = (side | {"seconds": sum(side[clock] for clock in clocks)} for side in (row, rival))
            yield race(task, row, label, rival)


def accuracy() -> Iterator[Row]:
    plain = ["CorrectedAverages", "RefinedSVD", "SVDDescent", "RegressionMF", "KNN", "ALS", "MF", "BayesianMF"]
    paper = {"n_factors": 10, "n_clusters": 5, "reg": 0.01, "biases": False}
    rows = [
        *map(mine, plain),
        mine("UCMF", tags=True),
        *(mine("UCMF", True, alpha=alpha, **paper) for alpha in (0, 0.001)),
    ]
    for row in [*rows, mine("MF", n_epochs=9), mine("BayesianMF", n_epochs=20), mine("BayesianMF", True, **BEST)]:
        yield {"library": "cflit", "model": row["label"], "RMSE": row["rmse"], "fit": row["seconds"]}


def others() -> Iterator[Row]:
    for label in PEERS:
        (library, model), row = label.split(": "), theirs(label)
        yield {"library": library, "model": row.get("note", model), "RMSE": row.get("rmse"), "fit": row.get("seconds")}


def other_data() -> Iterator[Row]:
    for name in ("cil", "ml-100k u1", "ml-latest-small", "filmtrust", "movietweetings"):
        (train, test), data = reference_split(name), dataset(name.split()[0])
        models = {
            "CorrectedAverages()": cflit.CorrectedAverages(),
            "MF()": cflit.MF(),
            "BayesianMF()": cflit.BayesianMF(),
        }
        row: Row = {"data": name} | {label: -model.fit(train).score(test) for label, model in models.items()}
        if name in ("cil", "ml-100k u1"):
            row["best setting"] = -cflit.BayesianMF(**BEST).fit(train, items=data.items, users=data.users).score(test)
        if "timestamp" in train:
            row["BayesianMF(), no dates"] = -cflit.BayesianMF().fit(train.drop(columns="timestamp")).score(test)
        if name != "cil":
            try:
                row["myFM"] = peer("myfm", (train, test), rank=10, sweeps=200, ordinal=False)["rmse"]
            except PeerFailed:
                row["myFM"] = None
        yield row
