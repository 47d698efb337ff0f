from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def in_threads(*jobs):
    """Start the jobs together, each with its own thread and connection. Return their results."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))
