"""`cflit serve` under wrk on loopback: beside Cornac's server, while its model is swapped, and over many visitors."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil
from harness import HERE, Row, dataset, peer_python, peer_script
from logs import default_on
from page import duration

import cflit

scratch = TemporaryDirectory()
MODEL, REQUESTS = Path(scratch.name, "model.cflit"), Path(scratch.name, "requests")


@contextmanager
def running(command: str, **environment: str) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": os.environ | environment}
    with subprocess.Popen(command.format(port=port).split(), **quiet) as process:
        try:
            while process.poll() is None:
                with suppress(httpx.TransportError):
                    httpx.get(address := f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
                    break
                time.sleep(0.2)
            time.sleep(5)  # For the slower worker.
            yield address, psutil.Process(process.pid)
        finally:
            process.terminate()


def ours(model: Any) -> Any:
    model.save(MODEL)
    return running(f"{Path(sys.executable).with_name('cflit')} serve {MODEL} --port {{port}}", CFLIT_TOKEN="")


def load(address: str, lines: list[str], seconds: int = 10) -> Row:
    REQUESTS.write_text("\n".join(lines))
    command = ["wrk", "-t1", "-c16", f"-d{seconds}s", "--timeout", "30s", "-s", HERE / "load.lua", address, REQUESTS]
    return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1])


def measured(server: str, address: str, lines: list[str]) -> Row:
    load(address, lines, 2)
    found = load(address, lines)
    times = {"median": duration(found["median"]), "99th percentile": duration(found["p99"]), "failed": found["failed"]}
    return {"server": server, "requests per second": round(found["requests"] / found["seconds"])} | times


def questions(name: str, key: str) -> list[str]:
    histories = dataset(name).ratings.groupby("user").item.agg(list).sample(frac=1, random_state=0)
    return [f"/recommend\t{json.dumps({key: one})}" for one in (histories.index if key == "user" else histories)]


def cornac() -> Row:
    ratings, rows = dataset("ml-1m").ratings, []
    saved = peer_script("cornac", "cornac_model.py", scratch.name, train=ratings)
    lines = [f"/recommend?uid={user}&k=10&remove_seen=true" for user in ratings.user.unique()]
    environment = {"MODEL_PATH": saved, "MODEL_CLASS": "cornac.models.MF", "OMP_NUM_THREADS": "1"}
    for kind, options in (("plain", ""), ("threaded", "--threads 2")):
        command = f"{peer_python('cornac')} -m gunicorn -w {os.cpu_count()} {options} -b 127.0.0.1:{{port}}"
        with running(f"{command} cornac.serving.app:app", **environment) as (address, _):
            rows.append(measured(f"Cornac, 64 factors, {kind} workers", address, lines))
    return max(rows, key=lambda row: row["requests per second"])


def throughput() -> Iterator[Row]:
    yield cornac()
    with ours(cflit.MF(n_factors=64, n_epochs=5).fit(dataset("ml-1m").ratings)) as (address, _):
        yield measured("cflit, 64 factors", address, questions("ml-1m", "user"))
    with ours(default_on("gowalla")[0]) as (address, _):
        for key, whom in (("user", "stored users"), ("history", "visitors")):
            yield measured(f"cflit's default on gowalla, {whom}", address, questions("gowalla", key))


def megabytes(server: psutil.Process) -> int:
    return round(sum(one.memory_full_info().pss for one in [server, *server.children()]) / 1e6)


def swap_ten_times(address: str) -> None:
    def loaded() -> str:
        return min(httpx.get(f"{address}/health", trust_env=False, timeout=60).json()["loaded"] for _ in range(6))

    for _ in range(10):
        before = loaded()
        shutil.copy(MODEL, draft := MODEL.with_suffix(".new"))
        draft.replace(MODEL)
        while loaded() == before:
            time.sleep(0.2)


def endurance() -> Iterator[Row]:
    lines = questions("gowalla", "history")
    with ours(default_on("gowalla")[0]) as (address, server), ThreadPoolExecutor(1) as pool:
        load(address, lines, 3)
        for trial, work in (("100,000 visitors", None), ("ten swaps of the model", swap_ten_times)):
            before, rounds, swaps = megabytes(server), [], work and pool.submit(work, address)
            while not (swaps.done() if swaps else sum(one["requests"] for one in rounds) >= 100_000):
                rounds.append(load(address, lines))
            totals = {name: sum(one[name] for one in rounds) for name in ("requests", "failed")}
            yield {"trial": trial, **totals, "MB before": before, "MB after": megabytes(server)}
        swaps.result()
