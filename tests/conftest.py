import subprocess
import sys
from importlib.util import find_spec

import pytest
from hypothesis import settings

from poj.errors import MissingExtraError

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Each has no wheel for some Python or computer. See the markers in pyproject.toml.
ABSENT = [name for name in ("gensim", "tensorflow", "onnxruntime") if not find_spec(name)]


def skip_if_absent(message):
    if any(name in message.lower() for name in ABSENT):
        pytest.skip(message)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Skip a test that turns out to need a library that this installation lacks."""
    try:
        return (yield)
    except (MissingExtraError, ModuleNotFoundError) as error:
        skip_if_absent(str(error))
        raise


pytest_runtest_setup = pytest_runtest_call


@pytest.fixture
def run_poj(tmp_path):
    """Run the real command in a scratch folder."""

    def run(*arguments, stdin="", **options):
        result = subprocess.run(
            [sys.executable, "-m", "poj", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            check=False,
            **options,
        )
        if result.returncode == 2:
            skip_if_absent(result.stderr.rpartition("poj: ")[2])
        return result

    return run
