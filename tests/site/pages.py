"""Reading the site's pages in tests."""

from html.parser import HTMLParser

from django.test import Client

from world.sheets import library

RULESETS = list(library.rulesets())
_VOID = {"meta", "link", "input", "img", "br"}


class Element:
    def __init__(self, tag, attrs):
        self.tag, self.attrs, self.children = tag, dict(attrs), []

    def _texts(self):
        for child in self.children:
            yield from [child] if isinstance(child, str) else child._texts()

    @property
    def text(self):
        return " ".join("".join(self._texts()).split())

    def walk(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.walk()

    def all(self, name):
        """The elements inside with a `tag`, an `#id` or a `.class`."""
        return [
            each
            for each in self.walk()
            if name in (each.tag, f"#{each.attrs.get('id')}", *(f".{c}" for c in each.attrs.get("class", "").split()))
        ]

    def one(self, name):
        (found,) = self.all(name)
        return found

    def texts(self, name):
        return [each.text for each in self.all(name)]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", ())]

    def handle_startendtag(self, tag, attrs):
        self.open[-1].children.append(Element(tag, attrs))

    def handle_starttag(self, tag, attrs):
        self.handle_startendtag(tag, attrs)
        if tag not in _VOID:
            self.open.append(self.open[-1].children[-1])

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"</{tag}> closes something else"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(response):
    parser = _Parser()
    parser.feed(response.content.decode())
    (page,) = parser.open
    page.source = response.content.decode()
    return page


class Visitor(Client):
    """A browser: a stranger's, or one signed in as a player."""

    def __init__(self, player=None, **options):
        super().__init__(**options)
        if player:
            self.force_login(player.account)

    def page(self, path, status=200):
        response = self.get(path)
        assert response.status_code == status
        return parse(response)


def fight_on(players, moves):
    """Everyone answers with their first choice, until the fight is decided or the moves are used up."""
    for _ in range(moves):
        asked = [player for player in players if player.last("combat_state")["prompt"]]
        if not asked or asked[0].last("combat_state")["decided"]:
            return
        asked[0].type(asked[0].last("combat_state")["prompt"]["choices"][0]["command"])


def head_of_fight(player):
    return player.last("combat_state")["step"]
