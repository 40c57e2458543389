"""The checker can fail: real clients at a real site, which is broken on purpose."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults import checker
from tests.faults.clients.caller import Caller
from tests.faults.clients.entrants import ENTRANTS, Entrants
from tests.faults.clients.onlookers import Onlooker
from tests.faults.clients.tables import DRAGON, Habits, Table
from tests.faults.sabotage import DEFECTS, SILENT_CLOCK, TOURNAMENT_DEFECTS
from tests.faults.setups import Setup
from tests.support.needs import wait_until

pytestmark = pytest.mark.process

SOUND = "no defect"


class Sabotaged(Setup):
    def _build(self):
        self._host("all", "all")


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """The kinds of findings in the match and the tournament of each name."""
    program = [sys.executable, "-m", "tests.faults.sabotage"]
    with Sabotaged(tmp_path_factory.mktemp("sabotaged"), program) as setup:
        accounts, caller, ids = setup.accounts(2 + ENTRANTS), Caller(setup), {}
        people, entrants = accounts[:2], accounts[2:]
        silent = caller.start_match(*people, **DRAGON, title=SILENT_CLOCK, turn_seconds=5)
        silent.abandoned, ids[silent.id] = True, SILENT_CLOCK
        setup.notes.matches.append(silent)

        def hold_tournament(name):
            table = Entrants(setup, entrants, Habits({**DRAGON, "name": name}), seed=1)
            table.leaving.set()
            table.play_once()
            ids[table.tournament.id] = name

        def play_match(title):
            habits = Habits({**DRAGON, "title": title}, pause=0, lost_answers=1, most_moves=6)
            table = Table(setup, people, habits, seed=1)
            table.run()
            ids[table.match.id] = title
            return table.match

        with ThreadPoolExecutor() as pool:
            tournaments = pool.map(hold_tournament, [SOUND, *TOURNAMENT_DEFECTS])
            sound, *_ = [play_match(title) for title in (SOUND, *DEFECTS)]
            list(tournaments)
        wait_until(lambda: setup.notes.heard_at(sound, sound.turns[-1]), "the sound match's mail")
        Onlooker(setup, people[0], silent).run()
        findings = checker.check(setup.notes, checker.gather(setup, caller, accounts))
    return {name: {f.kind for f in findings if ids.get(f.about) == name} for name in ids.values()}


def test_the_checker_finds_each_defect_and_none_where_the_site_is_sound(found):
    defects = {**DEFECTS, **TOURNAMENT_DEFECTS, SILENT_CLOCK: "no reminder"}

    assert found[SOUND] == set()
    assert [name for name, kind in defects.items() if kind not in found[name]] == []
