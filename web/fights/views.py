"""The list of fights, and one fight replayed."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse

from web.fights import chart, replay
from web.fights.billing import bill_of
from web.sheets.rules import topic_addresses
from web.site.blocks import Typesetter
from web.site.layout import page_of, page_view, show
from web.site.visitor import visitor_of
from world.core.matching import is_number, plain_signs
from world.core.page import Text
from world.engine.events import BYSTANDER
from world.fights import access, history
from world.fights.live import open_fight
from world.present.fights import explain

FIGHTS_A_PAGE = 20


@page_view
def index(request: HttpRequest) -> HttpResponse:
    visitor, wanted = visitor_of(request), request.GET.get("show", "")
    lists = {"": ("All", history.visible_to(visitor))}
    lists["live"] = ("Going on", history.visible_to(visitor).filter(status="active"))
    lists["finished"] = ("Finished", history.visible_to(visitor).filter(status="ended"))
    if visitor:
        lists["mine"] = ("Yours", history.own_fights(visitor))
    chosen = wanted if wanted in lists else ""
    page = page_of(request, lists[chosen][1], FIGHTS_A_PAGE)
    tabs = [(key, label) for key, (label, _) in lists.items()]
    return show(request, "fights", {"page": page, "bills": [*map(bill_of, page)], "tabs": tabs, "chosen": chosen})


def _up_to(most: int, typed: str) -> int | None:
    return min(max(int(plain_signs(typed)), 1), most) if is_number(plain_signs(typed)) else None


@page_view
def replayed(request: HttpRequest, number: int) -> HttpResponse:
    """Without a step, it shows how the fight stands or ended, over the beginning of its story."""
    visitor = visitor_of(request)
    record = history.visible_to(visitor).filter(pk=number).first()
    if record is None:
        raise Http404
    live = open_fight(record)
    viewer = access.viewer(live, visitor) if visitor else BYSTANDER
    asked = _up_to(live.head, request.GET.get("step", ""))
    moment = replay.moment_of(live, viewer, asked or live.head)
    parts = replay.parts_of(moment.told)
    part = parts[(_up_to(len(parts), request.GET.get("part", "")) or 1) - 1 if asked else -1]
    before, after = replay.neighbors(live, viewer, moment, part)
    around = ((asked or 1) - 1) // replay.STEPS_A_PAGE + 1
    steps = Paginator(range(1, live.head + 1), replay.STEPS_A_PAGE).get_page(request.GET.get("page", around))
    health = chart.chart_of(live, viewer)
    # The step's own sentences are on the page already.
    sums = [block for block in explain.why(live.id, part.told).blocks if not isinstance(block, Text)]
    context = {
        "bill": bill_of(record, live.fight),
        "fight": record,
        "head": live.head,
        "unit": live.ruleset.unit,
        "as_referee": viewer.referee,
        "moment": moment,
        "part": part,
        "before": before,
        "after": after,
        "sums": sums and Typesetter(topic_addresses(live.ruleset), level=3).html(sums),
        "chart": health,
        "strips": page_of(request, health.strips, chart.STRIPS_A_PAGE, "fighters"),
        "cursor": chart.place(moment.told.number + 0.5, live.head),
        "steps": steps,
        "story": replay.story(live, viewer, steps.object_list),
    }
    return show(request, "fight", context)
