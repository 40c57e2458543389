"""Planned turns. Only its own player is ever shown one."""

from games.models import Match, Plan, Seat


def plan_of(match: Match, seat: Seat | None) -> Plan | None:
    if seat is None or not seat.has_plan:
        return None
    return Plan.objects.filter(match=match, user=seat.user_id).first()


def failure(match: Match, seat: Seat) -> str:
    """Why the seat's plan for the present turn was not played, if it had one."""
    plan = plan_of(match, seat)
    return plan.failure if plan else ""


def may_plan(match: Match, seat: Seat | None) -> bool:
    """Whether the seat will have another turn that can be foreseen and must be waited for."""
    is_running = match.status == Match.Status.PLAYING and not match.played_out
    if seat is None or seat.out or match.hot_seat or not is_running:
        return False
    return not match.engine.has_dice
