"""A lack of memory is an exception, and not the interpreter's end."""

import subprocess
import sys

import pytest

PROGRAM = """
import itertools, resource, sys
import numpy as np
import tabiya
from tabiya.arrays import Positions

board = tabiya.Board()
many = Positions([board])[np.zeros(1 << 21, int)]
pages = int(open("/proc/self/statm").read().split()[0])
cap = pages * resource.getpagesize() + (100 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
try:
    eval(sys.argv[1])
except MemoryError:
    print("MemoryError")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps to the cap")
@pytest.mark.parametrize(
    "expression",
    [
        "Positions.concatenate([many] * 1000)",
        "many[np.broadcast_to(np.uint64(0), 1 << 40)]",
        "many[np.zeros(len(many), np.int32)]",
        "many[np.ones(len(many), bool)]",
        "many[::-1]",
        "many.oriented()",
        "many.planes()",
        "Positions(itertools.repeat(board))",
        "Positions.unpack(np.broadcast_to(many[:1].pack(), (1 << 40, 32)))",
    ],
)
def test_too_many_positions_are_a_memory_error(expression):
    command = [sys.executable, "-c", PROGRAM, expression]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.stdout == "MemoryError\n", done.stderr
