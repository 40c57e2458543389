import pytest

from games.services.clocks import outages
from games.services.upkeep import sweep


@pytest.fixture
def run_for(time_machine):
    def run(seconds, *, web=True, sweeping=True):
        for _ in range(seconds // 10):
            time_machine.shift(10)
            if web:
                outages.web_is_up()
            if sweeping:
                sweep.sweep()

    return run
