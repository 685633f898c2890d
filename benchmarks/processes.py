"""Timing whole processes."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple


class Result(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def python(*arguments, checkout=None):
    """Run Python, in the folder `checkout` if one is given, and measure its time and peak resident memory."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        start = time.perf_counter()
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, cwd=checkout, stdout=output, stderr=subprocess.PIPE)
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(errors.decode())
        output.seek(0)
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        return Result(seconds, megabytes, output.read(10_000_000), usage.ru_utime + usage.ru_stime)


def deoexplore(workspace, *arguments, checkout=None):
    return python("-m", "deoexplore", "--workspace", workspace, *arguments, checkout=checkout)
