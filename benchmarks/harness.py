"""What every benchmark shares: the reference splits, timing, and calls into the peers' environment."""

import json
import os
import subprocess
import sys
import warnings
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
from peers import timed

import cflit
from cflit.data.datasets import dataset_folder
from cflit.kernels.measures import rmse

HERE = Path(__file__).parent
PEERS = Path(os.environ.get("CFLIT_PEERS", HERE / ".peers")).absolute()
PACKAGES = {
    "libmf": "libmf==0.9.2",
    "cornac": "cornac==3.0.1",
    "cmfrec": "cmfrec==3.5.1.post14",
    "lenskit": "lenskit==2025.8.1",
    "surprise": "scikit-surprise==1.1.5",
    "spark": "pyspark==4.3.0",
    "smurff": "smurff==1.1",
    "myfm": "myfm==0.4.0",
    "implicit": "implicit==0.7.3",
    "ranx": "ranx==0.3.21",
    "sansa": "sansa==1.1.0",
    "lightfm": "lightfm-next==1.19.0",
    "rectools": "rectools[torch]==0.19.0",
}
Row = dict[str, Any]
Split = tuple[pd.DataFrame, pd.DataFrame]

warnings.simplefilter("ignore", cflit.CflitWarning)


class PeerFailed(Exception):
    """A peer did not install or run here. The page says so, and the other rows go on."""


@cache
def peer_python(name: str) -> Path:
    home = PEERS / name if name == "rectools" else PEERS  # Its pins clash with the others'.
    python, options, env = home / "bin" / "python", [], dict(os.environ)
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
    if name == "libmf":  # Its plain build is half as fast.
        flags = "-O3 -march=native -DUSEAVX -DUSEOMP -fopenmp"
        options, env = ["--no-binary", "libmf", "--no-cache-dir"], env | {"CFLAGS": flags, "CXXFLAGS": flags}
        env["LDFLAGS"] = "-fopenmp"
    elif name == "sansa":
        options, env = ["scikit-sparse<0.5"], env | {"CPPFLAGS": "-I/usr/include/suitesparse"}
    elif name == "cornac":  # For its server.
        options = ["flask", "gunicorn"]
    elif name == "rectools":
        options = ["torch==2.13.0", "pyarrow<20"]  # It holds NumPy below 2.
    command = [python, "-m", "pip", "install", "-q", *options, PACKAGES[name], "pandas", "pyarrow", "scipy"]
    command.append("setuptools<82")  # myFM imports pkg_resources.
    if subprocess.run(command, env=env, capture_output=True).returncode:
        raise PeerFailed(f"{PACKAGES[name]} did not install")
    return python


@cache
def dataset(name: str) -> Any:
    return cflit.load_dataset(name)


@cache
def reference_split(name: str, test_size: float = 0.2) -> Split:
    if name == "ml-100k u1":
        train, test = (cflit.read_ratings(dataset_folder("ml-100k") / f"u1.{part}") for part in ("base", "test"))
        return train, test
    return cflit.split(dataset(name).ratings, test_size)


def peer(name: str, split: Split, **settings: Any) -> Row:
    """Run a function of peers.py, and score its answer with our own metrics."""
    train, test = split
    ids = {role: pd.Index(np.union1d(train[role].unique(), test[role].unique())) for role in ("user", "item")}
    with TemporaryDirectory() as folder:
        for part, frame in (("train", train), ("test", test)):
            coded = {role: ids[role].get_indexer(frame[role]).astype(np.int32) for role in ids}
            pd.DataFrame(coded | {"rating": frame.rating.to_numpy()}).to_parquet(f"{folder}/{part}.parquet")
        command = [peer_python(name), HERE / "peers.py", name, folder, json.dumps(settings)]
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            print(done.stderr[-2000:], file=sys.stderr)
            raise PeerFailed(f"{PACKAGES[name]} did not run")
        outcome = dict(np.load(f"{folder}/outcome.npz"))
    row: Row = {key: float(value) for key, value in outcome.items() if key.endswith(("seconds", "length"))}
    if "predicted" in outcome:
        row["rmse"] = rmse(test.rating, outcome["predicted"].clip(train.rating.min(), train.rating.max()))
    if "lists" in outcome:
        items = ids["item"][outcome["lists"].ravel()]
        row["lists"] = pd.DataFrame(
            {"user": ids["user"].repeat(10), "item": items, "rank": np.arange(len(items)) % 10 + 1}
        )
    return row


def peer_script(name: str, script: str, *arguments: Any, **frames: pd.DataFrame) -> Any:
    """Run a script of ours with a peer installed, on a folder of frames, and return the JSON that it prints last."""
    with TemporaryDirectory() as folder:
        for label, frame in frames.items():
            frame.to_parquet(f"{folder}/{label}.parquet")
        done = subprocess.run(
            [peer_python(name), HERE.resolve() / script, folder, *map(str, arguments)],
            cwd=folder,
            capture_output=True,
            text=True,
        )
    if done.returncode:
        print(done.stderr[-2000:], file=sys.stderr)
        raise PeerFailed(f"{PACKAGES[name]} did not run")
    return json.loads(done.stdout.splitlines()[-1])


def ours(model: Any, split: Split, **descriptions: Any) -> Row:
    """Fit from a DataFrame of raw ids through the public API, after a small fit that loads the kernels."""
    train, test = split
    model.fit(train[:40_000], **descriptions)
    _, seconds = timed(lambda: model.fit(train, **descriptions))
    return {"seconds": seconds, **cflit.evaluate(model, test)}


def race(task: str, mine: Row, rival: str, theirs: Row, measure: str = "rmse", clock: str = "seconds") -> Row:
    """One line of a speed table."""
    row = {"task": task, "cflit": mine[clock], "against": rival, "theirs": theirs[clock]}
    quality = f"{measure} {mine[measure]:.4f} against {theirs[measure]:.4f}" if measure in theirs else ""
    return row | {"times faster": theirs[clock] / mine[clock], "accuracy": quality}
