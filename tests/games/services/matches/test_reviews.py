import pytest

from games import errors
from games.services.matches import reviews
from tests.cast import play_out


def test_a_review_is_worked_out_by_a_worker_once(race, queued, django_capture_on_commit_callbacks):
    match = play_out(race)
    with django_capture_on_commit_callbacks(execute=True):
        assert reviews.ask(match=match) is None
        assert reviews.ask(match=match) is None
    assert queued == [("games.review", match.slug)]
    reviews.compute(match.slug)
    assert len(reviews.ask(match=match)["charts"][0]["series"]) == 2


def test_a_running_match_has_no_review(race):
    with pytest.raises(errors.NotAllowed):
        reviews.ask(match=race)
