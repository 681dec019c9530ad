import itertools
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

import demesne

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SHEETS = Path(__file__).parent.parent / "docs" / "sheets"


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("originals"), {}


@pytest.fixture
def start(tmp_path, originals):
    """Makes a campaign as `demesne.new` does. Each kind is founded once and copied, since some take a second."""
    (folder, founded), numbers = originals, itertools.count()

    def start(system="kingdom", seed=1, **options):
        key = repr((system, seed, options))
        if key not in founded:
            founded[key] = demesne.new(system, folder / f"{len(founded)}.demesne", seed=seed, **options).path
        return demesne.Campaign(shutil.copy(founded[key], tmp_path / f"{next(numbers)}.demesne"))

    return start
