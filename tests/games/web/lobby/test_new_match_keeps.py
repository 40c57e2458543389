"""What a person has typed or chosen on New match is neither lost nor misread."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Match
from tests.cast import DRAGON, WAR, open_match
from tests.games.web.lobby.test_new_match import create

ISLAND = ["." * 12, *[".##########."] * 8, "." * 12]
TEXT = "\n".join(ISLAND)


@pytest.fixture(autouse=True)
def _as_ada(client, ada):
    client.force_login(ada)


def upload(text=TEXT):
    return SimpleUploadedFile("map.txt", text.encode())


@pytest.mark.parametrize("fault", [{"invitees": "nobody"}, {"title": "x" * 500}, {"width": 1}])
def test_an_uploaded_map_outlasts_a_refusal(client, fault):
    refused = create(client, WAR, map_file=upload(), **fault)
    assert f"{TEXT}</textarea>" in refused.text
    create(client, WAR, map=refused.context["options"]["map"].value())
    assert Match.objects.get().options["map"] == ISLAND


def test_a_file_does_not_silently_override_pasted_text(client):
    refused = create(client, WAR, map=TEXT, map_file=upload(TEXT.replace("#", "a")))
    assert "both a file and this text" in refused.text
    assert f"{TEXT}</textarea>" in refused.text
    assert not Match.objects.exists()


def test_a_maps_error_stands_at_the_top_and_by_its_field(client):
    page = create(client, WAR, map=TEXT + "#")
    (error,) = page.context["options"].errors["map"]
    assert page.text.index(error) < page.text.index('id="new-match"')
    assert error in page.text.split('id="errors-map"')[1]


@pytest.mark.parametrize(("water", "land"), ["~#", "0#", "01"])
@pytest.mark.parametrize("gap", ["", ","])
def test_other_signs_for_water_are_read(client, water, land, gap):
    rows = [gap.join(row.replace(".", water).replace("#", land)) for row in ISLAND]
    create(client, WAR, map="\r\n".join(rows))
    assert Match.objects.get().options["map"] == [row.replace("#", land) for row in ISLAND]


@pytest.mark.parametrize(("water", "land"), ["WL", "~."])
def test_the_form_asks_when_water_is_unclear(client, water, land):
    page = create(client, WAR, map=TEXT.translate(str.maketrans(".#", water + land)))
    assert page.status_code == 400
    assert "Which of these is water" in page.text


def test_a_dominance_that_founding_meets_is_refused(client):
    """Founding takes 7 of the 80 cells, which is 8.75%."""
    assert "ask for 9 or more" in create(client, WAR, map=TEXT, dominance=8).text
    assert not Match.objects.exists()
    assert create(client, WAR, map=TEXT, dominance=9).status_code == 302


@pytest.mark.parametrize("names", ["Ann, ann", "Player 2"])
def test_two_seats_cannot_have_one_name(client, names):
    assert "Two seats would be called" in create(client, company="local", names=names).text
    assert not Match.objects.exists()


def test_the_service_accepts_what_it_did(ada):
    options = {"map": TEXT.replace(".", "~"), "dominance": 1}
    match = open_match(ada, WAR, options=options, hot_seat=True, names=["Ann", "Ann"])
    assert (match.state.island.area, match.names) == (120, ["Ann", "Ann"])


def test_switching_the_game_keeps_the_rest(client):
    typed = {"invitees": "bo, cy", "title": "Friday", "company": "anyone", "turn_seconds": "3600"}
    page = create(client, DRAGON, switch=WAR, **typed)
    assert page.context["game"].key == WAR
    assert {name: page.context["form"][name].value() for name in typed} == typed
    assert not Match.objects.exists()
