"""Runs python-chess's own tests on Tabiya, unchanged, and compares the outcome with a list.

    python oracle.py FOLDER

FOLDER is python-chess's source release. Only its `test.py` and `data` are used. They are GPL, so
they stay outside the repository, and run in an environment that has Tabiya and nothing else.
"""

import fnmatch
import logging
import os
import sys
import unittest
from pathlib import Path

import tabiya

LEAST_PASSED = 200
EXPECTED = Path(__file__).with_name("oracle_failures.txt")


def main():
    lines = EXPECTED.read_text(encoding="utf-8").splitlines()
    patterns = [line for line in lines if line and not line.startswith("#")]
    tabiya.install_as_chess()
    logging.getLogger("chess").addHandler(logging.NullHandler())
    os.chdir(sys.argv[1])
    tests = unittest.defaultTestLoader.discover(".", "test.py")
    tests.run(result := unittest.TestResult())
    if sys.modules["chess"] is not tabiya:
        sys.exit("the tests did not run on Tabiya")

    failed = {}
    for test, trace in result.failures + result.errors:
        name = getattr(test, "test_case", test).id().removeprefix("test.")
        # The message alone, since a traceback would quote the tests.
        message = [line for line in trace.splitlines()[1:] if line and not line.startswith(" ")]
        failed[name] = " ".join(message)[:400]
    passed = result.testsRun - len(failed) - len(result.skipped)
    faults = [
        f"{name}: {message}"
        for name, message in failed.items()
        if not any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)
    ]
    skipped = [test.id().removeprefix("test.") for test, _ in result.skipped]
    unused = [it for it in patterns if not fnmatch.filter([*failed, *skipped], it)]
    faults += [f"{pattern} passes now; take it off {EXPECTED.name}" for pattern in unused]
    if passed < LEAST_PASSED:
        faults.append(f"fewer than {LEAST_PASSED} pass")
    print(
        f"Of python-chess's {result.testsRun} tests, {passed} pass and {len(skipped)} are skipped"
    )
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
