"""Swiss rounds, each the cheapest way to pair everyone, found as a maximum-weight matching."""

from collections import Counter
from itertools import combinations

from games.pairing.field import SWISS, Field, Pairing, Rules, games_at_table, seat_balance
from games.pairing.scoring import scores

# What a pair costs. Each fault outweighs any sum of those below it.
SECOND_BYE = 10**25
REPEAT = 10**21
THIRD_SEAT_TOO_MANY = 10**18
SCORE_GAP = 10**11
SAME_SEAT_DUE = 10**8


def swiss_rounds(entrants: int) -> int:
    """Enough rounds for only one entrant to win them all."""
    return max(1, (entrants - 1).bit_length())


def depth(rules: Rules, entrants: int) -> int:
    return rules.rounds or swiss_rounds(entrants)


def is_finished(field: Field) -> bool:
    rounds = depth(field.rules, len(field.entrants))
    return field.all_decided and (field.last_round >= rounds or len(field.active) < 2)


def next_pairings(field: Field) -> list[Pairing]:
    if not field.all_decided or is_finished(field):
        return []
    round = field.last_round + 1
    games = range(1, field.rules.games + 1)
    balance = seat_balance(field)
    pairings = []
    for table, players in enumerate(_tables(field, balance), 1):
        if len(players) == 1:
            pairings += [Pairing(round, table, game, players, places=(1,)) for game in games]
            continue
        # When both are due the same seat, the leaders of the tables take it in turn.
        first, second = players if (round + table) % 2 == 0 else players[::-1]
        seated = (second, first) if balance[first] > balance[second] else (first, second)
        pairings += games_at_table(round, table, seated, games)
    return pairings


def _tables(field: Field, balance: dict[int, int]) -> list[tuple[int, ...]]:
    """The pairs, the leaders' first, and then whoever has the bye."""
    table = scores(SWISS, field.active, field.pairings)
    ranked = sorted(table, key=lambda entrant: -table[entrant].points)
    half_points = [round(2 * table[entrant].points) for entrant in ranked]
    level_with = Counter(half_points)
    met = Counter(frozenset(each.players) for each in field.pairings if each.game == 1)

    def pair_cost(high: int, low: int) -> int:
        one, other = ranked[high], ranked[low]
        gap = half_points[high] - half_points[low]
        cost = REPEAT * met[frozenset((one, other))] + SCORE_GAP * gap**2
        if balance[one] * balance[other] > 0:
            both_off_by = min(abs(balance[one]), abs(balance[other]))
            cost += THIRD_SEAT_TOO_MANY if both_off_by > 1 else SAME_SEAT_DUE
        # Among equals the upper half meets the lower half in order. Else the nearest meet.
        ideal_distance = 1 if gap else level_with[half_points[high]] // 2
        return cost + (low - high - ideal_distance) ** 2

    def bye_cost(place: int) -> int:
        gap = half_points[place] - half_points[-1]
        below = len(ranked) - 1 - place
        return SECOND_BYE * met[frozenset((ranked[place],))] + SCORE_GAP * gap**2 + below**2

    size = len(ranked)
    costs = {pair: pair_cost(*pair) for pair in combinations(range(size), 2)}
    if size % 2:
        costs |= {(place, size): bye_cost(place) for place in range(size)}
    pairs = sorted(_cheapest_pairs(costs), key=lambda pair: (size in pair, pair))
    return [tuple(ranked[place] for place in pair if place < size) for pair in pairs]


def _cheapest_pairs(costs: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    # Only a worker that pairs a round needs this library in its memory.
    import rustworkx

    ceiling = max(costs.values()) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(*pair, ceiling - cost) for pair, cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [(min(pair), max(pair)) for pair in matching]
