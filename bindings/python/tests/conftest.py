from pathlib import Path

import pytest

from ferz import Engine


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def examples():
    return Path(__file__).parents[3] / "examples"
