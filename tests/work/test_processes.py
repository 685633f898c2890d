import os
import subprocess
import sys

import pytest

PARENT = """
import time
from joblib import delayed
from deoexplore.work.processes import in_parallel

results = in_parallel(map(delayed(time.sleep), [0, 600, 600]), 2)
next(results)
print("busy", flush=True)
next(results)
"""


@pytest.mark.skipif(os.name != "posix", reason="Only POSIX tells a process that its parent has gone.")
def test_busy_workers_end_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True) as parent:
        assert parent.stdout.readline() == "busy\n"
        parent.kill()
        # The workers inherit the pipe, so it closes only when the last has ended.
        assert parent.communicate(timeout=60)[0] == ""
