"""Each ruleset's news and charts, from the tables in force."""

from collections.abc import Iterable
from urllib.parse import quote

from django.http import Http404, HttpRequest, HttpResponse

from web.site.blocks import Typesetter
from web.site.layout import page_view, show
from world.core.matching import fold
from world.engine.ruleset import AnyRuleset
from world.fights import history
from world.sheets import library
from world.sheets.examples import naming_its_rules


def _slug(topic: str) -> str:
    return fold(topic).replace(" ", "-")


def topic_addresses(ruleset: AnyRuleset, topics: Iterable[str] = ()) -> dict[str, str]:
    """The first topic is combat, and the rest are in alphabetical order."""
    ordered = sorted(topics or library.news(ruleset), key=lambda topic: (topic != "combat", topic))
    return {topic: f"/rules/{quote(ruleset.key)}/{quote(_slug(topic))}/" for topic in ordered}


def ruleset_or_404(key: str) -> AnyRuleset:
    """One that the game has put away keeps its pages while stored fights link to them."""
    if key not in library.rulesets() and not (key in library.installed() and history.was_used(key)):
        raise Http404
    return library.installed()[key]


@page_view
def index(request: HttpRequest) -> HttpResponse:
    rulesets = [(ruleset, topic_addresses(ruleset).items()) for ruleset in library.rulesets().values()]
    return show(request, "rulesets", {"rulesets": rulesets, "default": library.default_ruleset()})


@page_view
def news(request: HttpRequest, key: str, topic: str = "combat") -> HttpResponse:
    ruleset = ruleset_or_404(key)
    pages = library.news(ruleset)
    topics = topic_addresses(ruleset, pages)
    chosen = next((each for each in topics if _slug(each) == _slug(topic)), None)
    if chosen is None:
        raise Http404
    context = {
        "ruleset": ruleset,
        "topics": topics.items(),
        "topic": chosen,
        "title": pages[chosen].title,
        "body": Typesetter(topics).html(naming_its_rules(pages[chosen], ruleset).blocks),
    }
    return show(request, "news", context)
