"""From a saved file to a `Record`, forgiving whatever is not ambiguous."""

import io
import math
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from games.engine import registry
from games.engine.errors import BadRecord, EngineError
from games.engine.notation import normalized
from games.engine.protocol import Game, Json
from games.engine.records import text
from games.engine.records.record import FORMAT, Deal, Record
from games.engine.records.replaying import at_action

MAX_ACTIONS = 1_000_000
MAX_DEALS = 1_000
MAX_OPTION_VALUES = 10_000

_Value = TypeVar("_Value")
_WHOLE = re.compile(r"\s*[0-9]{1,7}\s*")
_DIGEST = re.compile(r"[0-9a-f]{64}")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read(data: bytes | str, most_actions: int | None = None) -> Record:
    """One record, with its actions in their one spelling. Replaying it shows if they are legal."""
    loaded = text.load(data)
    if not isinstance(loaded, dict):
        raise BadRecord("record_not_object")
    fields = _by_plain_key(loaded)
    if (version := _field(fields, "format", int, FORMAT)) != FORMAT:
        raise BadRecord("record_format", format=version, known=FORMAT)
    game = _game(_field(fields, "game", str), _field(fields, "rules", int, 1))
    return Record(
        game=game.key,
        rules=game.rules,
        players=_field(fields, "players", int),
        options=_options(_field(fields, "options", dict, {})),
        actions=_actions(game, _field(fields, "actions", list), most_actions or MAX_ACTIONS),
        deals=_deals(_field(fields, "deals", list, [])),
    )


def read_each(stream: io.BufferedReader) -> Iterator[Record]:
    """The records of a stream, one a line or spread over many, never reading ahead."""
    return map(read, text.split(stream))


def _plain(word: str) -> str:
    return normalized("NFKC", word).strip().lower()


def _by_plain_key(fields: Json) -> Json:
    plain: Json = {}
    for key, value in fields.items():
        if plain.setdefault(_plain(key), value) is not value:
            raise BadRecord("record_key_twice", key=_plain(key))
    return plain


def _number(value: Any) -> Any:
    """8.0 and "8" are 8. Anything else is left as it is."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return int(value) if isinstance(value, str) and _WHOLE.fullmatch(value) else value


def _field(fields: Json, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
    value = fields.get(key)
    if value is None:
        if default is None:
            raise BadRecord("record_key_missing", key=key)
        return default
    value = _number(value) if kind is int else value
    if isinstance(value, bool) or not isinstance(value, kind):
        raise BadRecord(f"record_wants_{kind.__name__}", key=key)
    return value


def _game(name: str, rules: int) -> Game[Any]:
    key = _plain(name).removesuffix(".")
    if key not in registry.installed():
        key = re.sub(r"[\s_]+", "-", key)
    try:
        return registry.get(key, rules)
    except EngineError as error:
        raise BadRecord("record_setup", cause=error, game=None) from error


def _options(options: Json) -> Json:
    seen = 0

    def tidy(value: Any, depth: int) -> Any:
        nonlocal seen
        if (seen := seen + 1) > MAX_OPTION_VALUES:
            raise BadRecord("record_too_many", key="options", limit=MAX_OPTION_VALUES)
        if depth > text.MAX_DEPTH:
            raise BadRecord("record_too_deep", limit=text.MAX_DEPTH)
        if isinstance(value, dict):
            items = _by_plain_key(value).items()
            return {
                _storable(key): tidy(each, depth + 1) for key, each in items if each is not None
            }
        if isinstance(value, list):
            return [tidy(each, depth + 1) for each in value]
        return _number(_storable(value))

    return dict(tidy(options, 1))


def _storable(value: _Value) -> _Value:
    """Python's JSON takes values that a database's does not."""
    if (isinstance(value, float) and not math.isfinite(value)) or (
        isinstance(value, str) and _UNSTORABLE.search(value)
    ):
        raise BadRecord("record_option_value", value=value)
    return value


def _actions(game: Game[Any], entries: list[Any], limit: int) -> tuple[str, ...]:
    if len(entries) > limit:
        raise BadRecord("record_too_many", key="actions", limit=limit)
    actions = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, str):
            raise BadRecord("record_action_not_text", number=number)
        try:
            actions.append(game.parse(entry))
        except EngineError as error:
            raise at_action(game, number, entry, error) from error
    return tuple(actions)


def _deals(entries: list[Any]) -> tuple[Deal, ...]:
    if len(entries) > MAX_DEALS:
        raise BadRecord("record_too_many", key="deals", limit=MAX_DEALS)
    return tuple(_deal(number, entry) for number, entry in enumerate(entries, 1))


def _deal(number: int, entry: Any) -> Deal:
    if not isinstance(entry, dict):
        raise BadRecord("record_deal", number=number)
    fields = _by_plain_key(entry)
    deal = Deal(
        first=_field(fields, "from", int, 0),
        commitment=_plain(_field(fields, "commitment", str)),
        # The letter case of a salt decides the dice, so it stays.
        salt="".join(_field(fields, "salt", str, "").split()),
        secret=_plain(_field(fields, "secret", str, "")) or None,
    )
    digests = (deal.commitment, deal.secret or deal.commitment)
    if deal.first < 0 or not all(map(_DIGEST.fullmatch, digests)) or not deal.salt.isprintable():
        raise BadRecord("record_deal", number=number)
    return deal
