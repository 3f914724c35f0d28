"""The default on two Dask workers, beside a fit in one process."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from typing import Any

import dask.dataframe as dd
import psutil
from distributed import Client, LocalCluster
from harness import Row
from logs import default_on, pair
from protocols import protocol

import cflit


def kill_a_worker(client: Any) -> None:
    psutil.Process(min(client.run(os.getpid).values())).kill()


def default() -> Iterator[Row]:
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    quiet["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    for name in ("gowalla", "online-retail"):
        asked, (model, seconds) = protocol(name), default_on(name)
        yield {"data": name, "where": "one process", "figures": pair(asked.judge(model)), "fit": seconds}
        with LocalCluster(n_workers=2, threads_per_worker=1, **quiet) as cluster, Client(cluster) as client:
            for where in ("two workers", "two workers, one killed"):
                if "killed" in where:
                    threading.Timer(seconds / 3, kill_a_worker, [client]).start()
                started = time.perf_counter()
                model = cflit.AutoRecommender().fit(dd.from_pandas(asked.train, npartitions=4, sort=False))
                seconds, figures = time.perf_counter() - started, asked._replace(history=asked.train).judge(model)
                yield {"data": name, "where": where, "figures": pair(figures), "fit": seconds}
