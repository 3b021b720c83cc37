import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run_poj(tmp_path):
    """Run the real command in a scratch folder."""

    def run(*arguments, stdin="", **options):
        return subprocess.run(
            [sys.executable, "-m", "poj", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            check=False,
            **options,
        )

    return run
