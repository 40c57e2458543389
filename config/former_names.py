"""The names under which earlier releases offered what has since moved.

Each still imports, gives the very same object as its new name, and warns. `config` and `games`
install the import hook as they are imported.
"""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

MODULES = {
    "config.address": "config.serving.address",
    "config.breaker": "config.queueing.breaker",
    "config.connections": "config.database.connections",
    "config.content_policy": "config.middleware.content_policy",
    "config.disk_queue": "config.queueing.disk_queue",
    "config.keys": "config.serving.keys",
    "config.library_messages": "config.settings.library_messages",
    "config.logs": "config.serving.logs",
    "config.mail_files": "config.mail.files",
    "config.mail_server": "django.core.mail.backends.smtp",
    "config.migrating": "config.database.migrating",
    "config.prepared": "config.database.prepared",
    "config.proxy": "config.middleware.proxy",
    "config.publisher": "config.queueing.publisher",
    "config.rates": "config.caching.rates",
    "config.rows": "config.database.rows",
    "config.timing": "config.middleware.timing",
    "config.unavailable": "config.serving.error_views",
    "games.api.access": "games.api.authentication",
    "games.api.endpoint": "games.api.views.base",
    "games.api.failures": "games.api.exceptions",
    "games.api.fields": "games.api.serializers.fields",
    "games.api.paging": "games.api.pagination",
    "games.api.shapes": "games.api.serializers.matches",
    "games.api.showing": "games.api.serializers.matches",
    "games.api.views.talk": "games.api.views.chat",
    "games.api.wire": "games.api.parsers",
    "games.boards.war.answers": "games.boards.war.queries",
    "games.models.talk": "games.models.chat",
    "games.notifications.account_mail": "games.notifications.mail.account_mail",
    "games.notifications.answers": "games.notifications.mail.replies",
    "games.notifications.bounces": "games.notifications.mail.bounces",
    "games.notifications.catching_up": "games.notifications.text.catching_up",
    "games.notifications.event_words": "games.notifications.text.event_text",
    "games.notifications.ledger": "games.notifications.leases",
    "games.notifications.letters": "games.notifications.mail.composing",
    "games.notifications.message_ids": "games.notifications.mail.message_ids",
    "games.notifications.mime": "games.notifications.mail.mime",
    "games.notifications.reply_tokens": "games.notifications.mail.reply_tokens",
    "games.notifications.signatures": "games.notifications.mail.signatures",
    "games.notifications.unsubscribing": "games.notifications.mail.unsubscribing",
    "games.notifications.words": "games.notifications.text.notice_text",
    "games.selectors.quick": "games.selectors.hot_path",
    "games.selectors.talk": "games.selectors.chat",
    "games.services.agreements": "games.services.matches.agreements",
    "games.services.bot_turns": "games.services.matches.computer_turns",
    "games.services.channels": "games.services.players.channels",
    "games.services.clock": "games.services.clocks.clock",
    "games.services.copies": "games.services.matches.copies",
    "games.services.deadlines": "games.services.clocks.deadlines",
    "games.services.deals": "games.services.matches.dice_secrets",
    "games.services.gate": "games.services.matches.gate",
    "games.services.leaving": "games.services.players.account_deletion",
    "games.services.notice_choices": "games.services.players.notice_choices",
    "games.services.outages": "games.services.clocks.outages",
    "games.services.play": "games.services.matches.play",
    "games.services.pruning": "games.services.upkeep.pruning",
    "games.services.ratings": "games.services.players.ratings",
    "games.services.receipts": "games.services.matches.idempotency",
    "games.services.resending": "games.services.moderation.resending",
    "games.services.reviews": "games.services.matches.reviews",
    "games.services.schedule": "games.services.clocks.schedule",
    "games.services.seating": "games.services.lobby.seating",
    "games.services.setup": "games.services.lobby.setup",
    "games.services.stand_ins": "games.services.matches.stand_ins",
    "games.services.stoppages": "games.selectors.clocks.stoppages",
    "games.services.sweep": "games.services.upkeep.sweep",
    "games.services.table": "games.services.matches.locked_match",
    "games.services.talk": "games.services.players.chat",
    "games.services.text": "games.text",
    "games.services.turns": "games.services.matches.turns",
    "games.services.vacations": "games.services.clocks.vacations",
    "games.services.verification": "games.services.upkeep.verification",
    "games.web.account": "games.web.settings.account",
    "games.web.catalogue": "games.web.lobby.catalogue",
    "games.web.fairness": "games.web.match.fairness",
    "games.web.installing": "games.web.settings.installing",
    "games.web.invitations": "games.web.lobby.invitations",
    "games.web.new_match": "games.web.lobby.new_match",
    "games.web.new_match_form": "games.web.lobby.new_match_form",
    "games.web.notice_forms": "games.web.settings.notice_forms",
    "games.web.notices": "games.web.settings.notices",
    "games.web.players": "games.web.people.players",
    "games.web.rating_chart": "games.web.people.rating_chart",
    "games.web.doors": "games.web.decorators",
    "games.web.match.answers": "games.web.match.responses",
    "games.web.match.page": "games.web.match.views",
    "games.web.match.sitting": "games.web.match.match_page",
    "games.web.match.wording": "games.web.match.sentences",
    "games.web.wording": "games.web.formatting",
}

# Classes, functions and constants that have another name now, or left their module.
NAMES = {
    "games.api.endpoint.no_such_route": "games.api.views.docs.no_such_route",
    "games.api.failures.answer": "games.api.exceptions.error_response",
    "games.api.fields.Choice": "games.api.serializers.fields.StrictChoiceField",
    "games.api.fields.Flag": "games.api.serializers.fields.StrictBooleanField",
    "games.api.fields.Input": "games.api.serializers.base.InputSerializer",
    "games.api.fields.Moment": "games.api.serializers.fields.UTCDateTimeField",
    "games.api.fields.Query": "games.api.serializers.base.QuerySerializer",
    "games.api.fields.Shape": "rest_framework.serializers.Serializer",
    "games.api.fields.Text": "games.api.serializers.fields.StrictCharField",
    "games.api.fields.Whole": "games.api.serializers.fields.StrictIntegerField",
    "games.api.fields.refused": "games.api.exceptions.invalid_field",
    "games.api.paging.PageQuery": "games.api.pagination.PageQuerySerializer",
    "games.api.shapes.Deal": "games.api.serializers.history.DealSerializer",
    "games.api.shapes.Error": "games.api.serializers.base.ErrorSerializer",
    "games.api.shapes.Match": "games.api.serializers.matches.MatchSerializer",
    "games.api.shapes.MatchSummary": "games.api.serializers.matches.MatchSummarySerializer",
    "games.api.shapes.OwnSeat": "games.api.serializers.matches.OwnSeatSerializer",
    "games.api.shapes.Position": "games.api.serializers.history.PositionSerializer",
    "games.api.shapes.Record": "games.api.serializers.history.RecordSerializer",
    "games.api.shapes.Seat": "games.api.serializers.matches.SeatSerializer",
    "games.api.showing.MatchEndpoint": "games.api.views.base.MatchEndpoint",
    "games.api.showing.ShowQuery": "games.api.serializers.matches.ShowQuerySerializer",
    "games.api.showing.answers_match": "games.api.views.base.match_schema",
    "games.api.views.account.Account": "games.api.serializers.account.AccountSerializer",
    "games.api.views.account.Days": "games.api.serializers.account.DaysSerializer",
    "games.api.views.account.Password": "games.api.serializers.account.PasswordSerializer",
    "games.api.views.account.Preferences": "games.api.serializers.account.PreferencesSerializer",
    "games.api.views.agreements.Gift": "games.api.serializers.agreements.GiftSerializer",
    "games.api.views.agreements.Proposal": "games.api.serializers.agreements.ProposalSerializer",
    "games.api.views.copies.FromPosition": "games.api.serializers.copies.FromPositionSerializer",
    "games.api.views.copies.Salt": "games.api.serializers.copies.SaltSerializer",
    "games.api.views.history.Entry": "games.api.serializers.history.EntrySerializer",
    "games.api.views.history.Event": "games.api.serializers.history.EventSerializer",
    "games.api.views.history.PositionQuery": (
        "games.api.serializers.history.PositionQuerySerializer"
    ),
    "games.api.views.matches.MatchFilter": "games.api.serializers.lobby.MatchFilterSerializer",
    "games.api.views.matches.NewMatch": "games.api.serializers.lobby.NewMatchSerializer",
    "games.api.views.matches.salt_field": "games.api.serializers.fields.salt_field",
    "games.api.views.notices.ChannelChanges": (
        "games.api.serializers.notices.ChannelChangesSerializer"
    ),
    "games.api.views.notices.NewSubscription": (
        "games.api.serializers.notices.NewSubscriptionSerializer"
    ),
    "games.api.views.notices.NewWebhook": "games.api.serializers.notices.NewWebhookSerializer",
    "games.api.views.notices.NoticeChanges": (
        "games.api.serializers.notices.NoticeChangesSerializer"
    ),
    "games.api.views.notices.NoticeChannel": (
        "games.api.serializers.notices.NoticeChannelSerializer"
    ),
    "games.api.views.notices.NoticeSettings": (
        "games.api.serializers.notices.NoticeSettingsSerializer"
    ),
    "games.api.views.play.AtVersion": "games.api.serializers.play.AtVersionSerializer",
    "games.api.views.play.Move": "games.api.serializers.play.MoveSerializer",
    "games.api.views.play.Switch": "games.api.serializers.play.SwitchSerializer",
    "games.api.views.players.Habits": "games.api.serializers.players.HabitsSerializer",
    "games.api.views.players.Leader": "games.api.serializers.players.LeaderSerializer",
    "games.api.views.players.Leaders": "games.api.serializers.players.LeadersSerializer",
    "games.api.views.players.Profile": "games.api.serializers.players.ProfileSerializer",
    "games.api.views.players.Rating": "games.api.serializers.players.RatingSerializer",
    "games.api.views.players.RatingChange": "games.api.serializers.players.RatingChangeSerializer",
    "games.api.views.seats.BotLevel": "games.api.serializers.seats.BotLevelSerializer",
    "games.api.views.seats.Joining": "games.api.serializers.seats.JoiningSerializer",
    "games.api.views.seats.Somebody": "games.api.serializers.seats.SomebodySerializer",
    "games.api.views.talk.Blocked": "games.api.serializers.chat.BlockedSerializer",
    "games.api.views.talk.ChatFilter": "games.api.serializers.chat.ChatFilterSerializer",
    "games.api.views.talk.Complaint": "games.api.serializers.chat.ComplaintSerializer",
    "games.api.views.talk.Message": "games.api.serializers.chat.MessageSerializer",
    "games.api.views.talk.NoteText": "games.api.serializers.chat.NoteTextSerializer",
    "games.api.views.talk.Words": "games.api.serializers.chat.WordsSerializer",
    "games.api.wire.answer": "rest_framework.response.Response",
    "games.api.wire.body": "games.api.parsers.read_json",
    "games.api.wire.moment": "games.api.serializers.fields.utc_text",
    "games.api.wire.raw_body": "games.api.parsers.read_body",
    "games.notifications.answers.hurry_extra_turn": (
        "games.notifications.mail.replies.reply_with_next_turn"
    ),
    "games.notifications.event_words.tell": "games.notifications.text.event_text.describe",
    "games.notifications.letters.Offer": "games.notifications.mail.composing.ReplyLink",
    "games.notifications.letters.write": "games.notifications.mail.composing.compose",
    "games.notifications.mime.Letter": "games.notifications.mail.mime.PictureMail",
    "games.notifications.outbox.hurry": "games.notifications.outbox.queue_delivery",
    "games.notifications.words.Words": "games.notifications.text.notice_text.NoticeText",
    "games.services.agreements.Topic": "games.selectors.proposals.Topic",
    "games.services.agreements.WAIT_BEFORE_VOTE": "games.selectors.proposals.WAIT_BEFORE_VOTE",
    "games.services.agreements.topics_for": "games.selectors.proposals.topics_for",
    "games.services.agreements.vote_opens_at": "games.selectors.proposals.vote_opens_at",
    "games.services.bot_turns.AUTOPLAYS_IN_A_ROW": (
        "games.services.matches.automatic_players.AUTOPLAYS_IN_A_ROW"
    ),
    "games.services.bot_turns.STAND_IN_LEVEL": (
        "games.services.matches.automatic_players.STAND_IN_LEVEL"
    ),
    "games.services.bot_turns.chase": "games.services.matches.computer_turns.handle_late_turn",
    "games.services.bot_turns.offers_hints": "games.selectors.permissions.offers_hints",
    "games.services.channels.of_user": "games.selectors.notices.channel_of",
    "games.services.copies.may_play_on": "games.selectors.permissions.may_play_on",
    "games.services.clock.LONGEST_WARNING": "games.selectors.clocks.deadlines.LONGEST_WARNING",
    "games.services.deadlines.attend": "games.services.clocks.deadlines.apply_due",
    "games.services.lobby.user_named": "games.selectors.people.user_named",
    "games.services.moderation.forfeit_that_ended": "games.selectors.log.forfeit_that_ended",
    "games.services.receipts.once": "games.services.matches.idempotency.storing_key",
    "games.services.receipts.refusing_reuse": (
        "games.services.matches.idempotency.refusing_reused_key"
    ),
    "games.services.resending.obstacle": "games.notifications.relevance.why_not_resend",
    "games.services.reviews.offers_review": "games.selectors.permissions.offers_review",
    "games.services.reviews.work_out": "games.services.matches.reviews.compute",
    "games.services.table.Table": "games.services.matches.locked_match.LockedMatch",
    "games.services.talk.block": "games.services.players.blocks.block",
    "games.services.talk.dismiss": "games.services.moderation.reports.dismiss",
    "games.services.talk.hide": "games.services.moderation.reports.hide",
    "games.services.talk.unblock": "games.services.players.blocks.unblock",
    "games.services.vacations.YEARLY_ALLOWANCE": "games.selectors.people.YEARLY_ALLOWANCE",
    "games.services.vacations.away_until": "games.selectors.people.away_until",
    "games.services.vacations.days_left": "games.selectors.people.vacation_days_left",
    "games.web.catalogue.Offer": "games.web.lobby.catalogue.ListedGame",
    "games.web.catalogue.offer": "games.web.lobby.catalogue.listed_game",
    "games.web.catalogue.offers": "games.web.lobby.catalogue.listed_games",
    "games.web.doors.MAX_FORM_BYTES": "games.web.middleware.MAX_FORM_BYTES",
    "games.web.doors.RefusalMiddleware": "games.web.middleware.RefusalMiddleware",
    "games.web.doors.UserRequest": "games.web.requests.UserRequest",
    "games.web.doors.viewer": "games.web.requests.viewer",
    "games.web.doors.whole_number": "games.web.requests.number_or_zero",
    "games.web.home.turn_count": "games.web.polls.turn_count",
    "games.web.match.answers.door": "games.web.match.decorators.match_form_view",
    "games.web.match.answers.present": "games.web.match.responses.current_position",
    "games.web.match.answers.whole": "games.web.match.responses.render_page",
    "games.web.match.answers.whole_number": "games.web.requests.required_number",
    "games.web.match.sitting.Sitting": "games.web.match.match_page.MatchPage",
    "games.web.match.wording.Offer": "games.web.match.sentences.Proposal",
    "games.web.match.wording.span": "games.web.match.sentences.precise_duration",
    "games.web.wording.span": "games.web.formatting.rough_duration",
}


def install() -> None:
    if not any(isinstance(finder, _Finder) for finder in sys.meta_path):
        sys.meta_path.insert(0, _Finder())


def _by_present_module() -> dict[str, dict[str, str]]:
    """For each module of today, the former names that it answers to, and each one in full."""
    found: dict[str, dict[str, str]] = {}
    for former in NAMES:
        module, _, name = former.rpartition(".")
        found.setdefault(MODULES.get(module, module), {})[name] = former
    return found


_FORMER_ATTRIBUTES = _by_present_module()


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            return ModuleSpec(fullname, _MovedModule())
        spec = PathFinder.find_spec(fullname, path) if fullname in _FORMER_ATTRIBUTES else None
        if spec and spec.origin:
            spec.loader = _WithFormerAttributes(fullname, spec.origin)
        return spec


class _MovedModule(Loader):
    def exec_module(self, module: ModuleType) -> None:
        former = module.__name__
        _warn(former, MODULES[former])
        # An import gives whatever stands here once the loader has run.
        sys.modules[former] = import_module(MODULES[former])


class _WithFormerAttributes(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_former_attribute, module.__name__)
        super().exec_module(module)


def _former_attribute(module: str, name: str) -> Any:
    former = _FORMER_ATTRIBUTES[module].get(name)
    if former is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    _warn(former, NAMES[former])
    return resolve_name(NAMES[former])


def _warn(former: str, present: str) -> None:
    warnings.warn(f"{former} is now {present}.", DeprecationWarning, stacklevel=3)
