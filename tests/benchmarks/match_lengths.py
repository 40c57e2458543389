"""How long each preset lasts between two level 2 bots. Run it as a module, to renew the figures."""

import os
from random import Random
from statistics import quantiles

import django

from games.boards import board_for
from games.bots.arena import play_out
from games.engine import registry

DRAGON, WAR = "way-of-the-dragon", "art-of-war"
LONGEST = 200


def turns_each(key, preset, games):
    game, rng = registry.get(key), Random(2027)
    wishes = {name: value for name, value in preset.options.items() if value is not None}
    for _ in range(games):
        turns = set()
        for step in play_out(game, game.start(2, game.prepare(2, wishes, rng)), [2, 2], rng):
            turns.add(game.turn(step.before))
            if len(turns) >= 2 * LONGEST:
                break
        yield len(turns) / 2


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    for key in DRAGON, WAR:
        for preset in board_for(key).presets:
            print(
                key, preset.key, "quartiles:", quantiles(turns_each(key, preset, 200)), flush=True
            )
