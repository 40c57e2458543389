"""A review's turning points in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.protocol import TurningPoint
from games.engine.protocol import Json
from games.web.match.charts import percent

_CAUSES = {
    "out": gettext_lazy("The last of their land was taken."),
    "ended": gettext_lazy("The match ended with a rival ahead."),
    "capital": gettext_lazy("Their capital fell."),
    "debt": gettext_lazy("They could no longer pay their army."),
    "land": gettext_lazy("They lost more than a tenth of their land."),
    "outgrown": gettext_lazy("A rival pulled ahead in land, income or army."),
}


def shown(point: TurningPoint, name: str) -> Json:
    title = _("Round %(round)d: the chance of %(name)s fell from %(before)s to %(after)s") % {
        "round": point["round"],
        "name": name,
        "before": percent(point["before"]),
        "after": percent(point["after"]),
    }
    return {**point, "name": name, "title": title, "cause": _CAUSES[point["cause"]]}
