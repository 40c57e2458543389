"""A small site with something of everything in it."""

from random import Random

from django.test import Client

from accounts.services import make_token
from games.models import Match
from games.notifications.mail import reply_tokens, unsubscribing
from games.selectors import history
from games.services import lobby, moderation
from games.services.matches import agreements, computer_turns, copies, play
from games.services.players import chat
from tests.cast import (
    PASSWORD,
    WAR,
    act,
    fresh,
    make_user,
    open_match,
    play_out,
    play_turn,
    start_match,
)

ISLAND = {"width": 12, "height": 10, "seed": 1}
CHAT = "Удачи! <Good luck> 🐉"


def found():
    """The matches by name, and what each account needs to get in."""
    ada, bo = make_user("ada", time_zone="Pacific/Auckland"), make_user("bo", language="ru")
    boss = make_user("boss", is_staff=True, is_superuser=True)
    matches = {
        "dragon-finished": play_out(start_match(ada, bo, options={"length": 6, "dead": 3})),
        "dragon-running": _turns(start_match(ada, bo, options={}, title=CHAT), 25),
        "dragon-rewound": _rewound(_turns(start_match(ada, bo, options={}), 6), boss),
        "dragon-bot": _turns(start_match(ada, options={}, bots=[3]), 6),
        "war-finished": _fought(
            start_match(ada, bo, game=WAR, options=ISLAND | {"round_limit": 9})
        ),
        "war-running": _fought(start_match(bo, ada, game=WAR, options=ISLAND), entries=120),
        "war-bot": _turns(start_match(ada, game=WAR, options=ISLAND, bots=[2]), 8),
        "war-resigned": play.resign(match=_turns(start_match(ada, bo, game=WAR), 4), user=bo),
        "open": lobby.invite(match=open_match(ada, private=True), user=ada, username="bo"),
    }
    matches["copy"] = copies.play_on(match=matches["dragon-finished"], user=ada, number=9)
    running = matches["dragon-running"]
    chat.say(match=running, user=bo, words=CHAT)
    chat.save_note(match=running, user=ada, words="Watch the fire path.")
    agreements.agree(match=matches["war-running"], user=ada, topic="draw")
    accounts = {user.username: _ways_in(user, fresh(running)) for user in (ada, bo, boss)}
    return {name: fresh(match) for name, match in matches.items()}, accounts


def facts_of(match):
    return {
        "id": match.slug,
        "status": match.status,
        "length": match.length,
        "winners": match.winners,
        "view": match.engine.view(match.state, None),
    }


def _ways_in(user, match):
    browser = Client()
    browser.force_login(user)
    return {
        "password": PASSWORD,
        "token": make_token(user=user),
        "session": browser.cookies["sessionid"].value,
        "unsubscribe": unsubscribing.path_for(user),
        "reply_token": reply_tokens.make(match=match, user=user),
    }


def _turns(match, count):
    for seed in range(count):
        if match.automatic:
            computer_turns.take_turn(match.slug)
            match = fresh(match)
        else:
            match = play_turn(match, seed)
    assert match.status == Match.Status.PLAYING, "The dice ended a match early. Try again."
    return match


def _fought(match, entries=float("inf")):
    rng = Random(1)
    while match.to_move is not None and match.length < entries:
        match = act(match, rng.choice(match.engine.legal(match.state)))
    return match


def _rewound(match, admin):
    to, _seat = history.turn_starts(match)[2]
    return _turns(moderation.rewind(match=match, to=to, admin=admin, reason="A slip"), 2)
