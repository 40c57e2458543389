import re

import pytest

from games.models import Message, Note
from games.services.players import chat
from tests.games.web.match.pages import Tab
from tests.routes.forms import hidden_fields


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("Old. Block wood", "Block fire\n\nOld. Block wood"), ("", "Block fire")],
)
def test_a_stale_tab_does_not_overwrite_a_note(race, ada, typed, kept):
    chat.save_note(match=race, user=ada, words="Old.")
    tab = Tab(ada, race)
    seen = hidden_fields(tab.client, tab.url, f"{tab.url}note/")["seen"]
    assert not tab.send("note/", note="Block fire", seen=seen)["merged"]
    answer = tab.send("note/", note=typed, seen=seen)
    assert "Both texts are kept" in answer["success"]
    assert answer["note"] == Note.objects.get().text == kept
    tab.send("note/", note="Tidied", seen=answer["seen"])
    assert Note.objects.get().text == "Tidied"


def test_all_chat_can_be_read_by_the_players_alone(race, ada, bo, cy):
    Message.objects.bulk_create(Message(match=race, author=bo, text=f"#{n}") for n in range(250))
    tab = Tab(ada, race)
    html, read, links = tab.html, [], []
    while True:
        read[:0] = map(int, re.findall(r'dir="auto">#(\d+)<', html))
        if not (link := re.search(r'id="earlier-chat"[^>]*href="(.*?)"', html)):
            break
        links.append(link[1])
        html = tab.client.get(link[1]).text
    assert (read, len(links)) == (list(range(250)), 2)
    assert 'class="said"' not in Tab(cy, race).client.get(links[0]).text
    assert tab.get(f"chat/before/{10**30}/").status_code == 200
