"""Puts right what 0.1.0 recorded of seats that were given away, and of imported forfeits."""

from django.db import migrations
from django.db.models import Max


def add_handovers(apps, schema_editor):
    Match = apps.get_model("games", "Match")
    for match in Match.objects.filter(events__kind="seat_given", handovers=None).distinct():
        holders = dict(match.seats.values_list("number", "user"))
        for event in match.events.filter(kind="seat_given").order_by("-pk"):
            played = match.log.filter(at__lte=event.at)
            former = _former_holder(match, event, holders.values())
            holders[event.seat] = former
            match.handovers.create(
                seat=event.seat,
                user_id=former,
                was_computer=not former and played.filter(seat=event.seat, source="bot").exists(),
                event=event,
                last_entry=played.aggregate(last=Max("number", default=0))["last"],
            )
            said = match.messages.filter(at__lte=event.at)
            match.seats.filter(number=event.seat, handed_over=False).update(
                handed_over=True, chat_after=said.aggregate(last=Max("pk", default=0))["last"]
            )


def _former_holder(match, event, seated):
    """Only a notice names the first holder, and notices are not kept for ever."""
    earlier = match.events.filter(kind="seat_given", seat=event.seat, pk__lt=event.pk)
    if given_before := earlier.order_by("pk").last():
        return given_before.subject_id
    told = set(match.notices.filter(event=event).values_list("user", flat=True)) - set(seated)
    return told.pop() if len(told) == 1 else None


def seat_copied_forfeits(apps, schema_editor):
    copied = apps.get_model("games", "LogEntry").objects.filter(match__hot_seat=True, source="copy")
    forfeits = copied.filter(action__startswith="forfeit ")
    for action in set(forfeits.values_list("action", flat=True)):
        copied.filter(action=action).update(seat=int(action.split()[1]))


class Migration(migrations.Migration):
    dependencies = [("games", "0012_handovers_and_provisional_ratings")]

    operations = [
        migrations.RunPython(add_handovers, migrations.RunPython.noop),
        migrations.RunPython(seat_copied_forfeits, migrations.RunPython.noop),
    ]
