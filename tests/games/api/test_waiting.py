"""`me/turns/` and the `wait` parameter. Real waiting is in `tests/live`."""

import pytest

from config.waiting import polls
from tests.cast import start_match
from tests.games.api.caller import at, error_of


def test_turns_are_listed_with_the_most_urgent_first(api, ada, bo):
    start_match(bo, ada)
    slow, urgent = start_match(ada, bo), start_match(ada, bo, turn_seconds=3600)
    answer = api(ada).get("me/turns/")
    assert answer.json() == {"results": [urgent.slug, slow.slug]}

    again = api(ada).get("me/turns/", If_None_Match=f"W/{answer['ETag']}")
    assert (again.status_code, again["ETag"]) == (304, answer["ETag"])
    assert "Retry-After" not in again


@pytest.mark.parametrize("wait", ["0", "51", "-1", "soon", "1.5"])
def test_a_bad_wait_is_refused_by_name(api, ada, race, wait):
    for path in at(race), "me/turns/":
        refused = api(ada).get(f"{path}?wait={wait}")
        assert error_of(refused) == (400, "invalid")
        assert "wait" in refused.json()["detail"]


def test_without_an_etag_there_is_nothing_to_wait_for(api, ada, race):
    assert api(ada).get(at(race, "?wait=50")).json()["id"] == race.slug


def test_the_gateways_rechecks_do_not_count_against_the_rate(api, ada, client, settings):
    settings.TURNPOST_API_RATE = "1/hour"

    def status(**environ):
        return client.get("/api/v1/me/turns/", headers=api(ada).headers, **environ).status_code

    assert [status(), status(**{polls.RECHECK: True}), status()] == [200, 200, 429]
