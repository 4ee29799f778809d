"""Every route and every reading command, against every rank. What is not for someone is as if it never existed."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from commands.base import Command
from commands.default_cmdsets import CHARACTER_COMMANDS
from tests.site.pages import Visitor, parse
from tests.support.server import PASSWORD
from world.mail.models import Letter
from world.scenes.models import Scene

STAFF = {"Builder", "Admin", "Developer", "Owner"}
PLAYERS = {"Ann", "Player", *STAFF}
RANKS = ["stranger", "banned", *sorted(PLAYERS)]
# Each is a word that is written in one place, with those who may read it. Ann wrote what is hers.
SECRETS = {
    "staffpost": STAFF,
    "coven": {"Ann", *STAFF},
    "playerpost": PLAYERS,
    "plea": {"Ann", *STAFF},
    "aside": STAFF,
    "soiree": PLAYERS,
    "fingered": PLAYERS,
    "visage": PLAYERS,
    "history": {"Ann", *STAFF},
    "billet": {"Ann"},
    "tryst": {"Ann"},
    "bounty": {"Ann", *STAFF},
}


def mark(word):
    return f"zq{word}"


@pytest.fixture
def world(game, community, ann):
    """Gives the numbers that addresses take."""
    keeper = game.staff("Keeper")
    for typist, lines in {
        keeper: [
            "+bbnewgroup zqcoven",
            "+bblock 4=Ann",
            "+bbpost 3/zqstaffpost=zqstaffpost",
            "+bbpost 4/zqcoven=zqcoven",
        ],
        ann: [
            *("+bbpost 2/zqplayerpost=zqplayerpost", "+request zqplea=zqplea", "+finger/set Hours=zqfingered"),
            *("+event/create/private zqsoiree=2035-01-15 20:00/zqsoiree", "@desc me=zqvisage", "+bg/set zqhistory"),
            *("@mail me=zqbillet/zqbillet", "+scene/start zqtryst", ":zqtryst", "+scene/stop"),
        ],
    }.items():
        for line in lines:
            typist.type(line)
    for line in ("+job/add 1=zqaside", "+xp/award Ann=3/zqbounty", "+bbpost 1/Open=To all"):
        keeper.type(line)
    return {"keeper": keeper, "letter": Letter.objects.get().pk, "scene": Scene.objects.get().pk}


def player_of(game, world, ann, rank):
    if rank in ("stranger", "Ann"):
        return ann if rank == "Ann" else None
    player = game.player("Viewer", rank=rank if rank in STAFF - {"Owner"} else "Player")
    player.account.is_superuser = rank == "Owner"
    player.account.save()
    if rank == "banned":
        world["keeper"].type("@ban Viewer")
    return player


def addresses(world):
    """Each route with each value that its parts could take."""
    values = {
        "board": "1234",
        "number": {1, world["letter"], world["scene"]},
        "reply": "0",
        "line": "1",
        "name": ["Ann"],
    }
    values |= {"key": ["cinematic"], "topic": ["combat"], "extension": ["txt"]}
    found = ["/" + str(route.pattern) for route in get_resolver().url_patterns]
    for part, choices in values.items():
        found = [re.sub(rf"<(int:)?{part}>", str(choice), address) for address in found for choice in choices]
    searches = [f"/boards/?q={mark(word)}" for word in ("staffpost", "coven", "playerpost")]
    searches += [f"/scenes/?q={mark('tryst')}", "/scenes/?character=Ann"]
    return [*dict.fromkeys(found), *searches, "/requests/?show=closed", "/events/?show=past"]


def bare(response, *addresses):
    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.content.decode()) + response.get(
        "Location", ""
    )
    for address in addresses:
        text = text.replace(address, "")
    return response.status_code, text


@pytest.mark.parametrize("rank", RANKS)
def test_every_route(game, world, ann, rank):
    visitor = Visitor(player_of(game, world, ann, rank))
    pages = {address: visitor.get(address) for address in addresses(world)}
    assert {response.status_code for response in pages.values()} <= {200, 302, 404, 405}
    everything = "".join(
        page.content.decode().replace(f'value="{at.partition("?q=")[2]}"', "") for at, page in pages.items()
    )
    only_in_game = {"bounty"} if rank in STAFF else set()
    expected = (
        {word for word, readers in SECRETS.items() if rank in readers}
        - only_in_game
        - ({"history"} if rank in STAFF else set())
    )
    assert {word for word in SECRETS if mark(word) in everything} == expected

    hidden = {"staffpost": ["/boards/3/", "/boards/3/1/", "/boards/3/1/0/"], "coven": ["/boards/4/", "/boards/4/1/"]}
    hidden |= {"playerpost": ["/boards/2/1/"], "plea": ["/requests/1/"], "soiree": ["/events/1/", "/events/1.ics"]}
    hidden |= {
        "billet": [f"/mail/{world['letter']}/"],
        "tryst": [f"/scenes/{world['scene']}/{page}" for page in ("", "about/")],
    }
    for address in (address for word, each in hidden.items() if rank not in SECRETS[word] for address in each):
        never = re.sub(r"\d+", "987654", address, count=1)
        assert visitor.get(re.sub(r"\d+(?=\D*$)", "9" * 30, address)).status_code in (302, 404)
        for ask in (visitor.get, lambda path: visitor.post(path, {"do": "reply", "text": "Hello"})):
            assert bare(ask(address), address) == bare(ask(never), never), address


READING = [
    *(
        "+bbread",
        "+bblist",
        "+bbscan",
        "+bbread 2",
        "+bbread 3",
        "+bbread 4",
        "+bbread 3/1",
        "+bbread 4/1",
        "+bbedit 3/1",
    ),
    *(
        "+bbnext",
        "+bbnext",
        "+bbnext",
        "+bbnext",
        "+bbread 2/1",
        "+bbread zq",
        "+bblock 4",
        "+inbox",
        "+events",
        "+event 1",
    ),
    *("+jobs", "+jobs/all", "+jobs/who Ann", "+job 1", "+myjobs", "+myjob 1", "+finger Ann", "look Ann", "+bg Ann"),
    *("+xp Ann", "+ledger Ann", "+alts Ann", "+players", "+staff/log", "@mail", "@mail 1", "+scene/list", "+app"),
]


@pytest.mark.parametrize("rank", sorted(PLAYERS))
def test_every_command(game, world, ann, rank):
    player = player_of(game, world, ann, rank)
    ours = [each for each in CHARACTER_COMMANDS if issubclass(each, Command) and each.help_category != "connection"]
    heard = player.reconnect() + "".join(
        map(player.type, [*READING, *(each.key for each in ours if each.key != "quit")])
    )
    assert {word for word in SECRETS if mark(word) in heard} == {word for word in SECRETS if rank in SECRETS[word]}

    for word in ("staffpost", "coven", "playerpost"):
        assert ("No post has" not in player.type(f"+bbsearch {mark(word)}")) == (rank in SECRETS[word])
    hidden = {
        "staffpost": ["+bbread 3", "+bbread 3/1", "+bbreply 3/1=Hi", "+bbpost 3/A=B", "+bbremove 3/1", "+bbjoin 3"]
    }
    hidden |= {"plea": ["+myjob 1", "+myjob/add 1=Hi", "+myjob/cancel 1", "+job 1", "+job/reply 1=Hi"]}
    for line in (line for word, each in hidden.items() if rank not in SECRETS[word] for line in each):
        assert player.type(line).replace("'3'", "'9'") == player.type(re.sub(r"\d", "9", line, count=1)), line


def test_a_count_leaves_out_what_cannot_be_seen(game, world):
    assert "The boards have 2 unread posts" in game.player("Viewer").reconnect()


FORMS = {
    "/boards/2/": {"subject": "x" * 81},
    "/boards/2/1/": {"text": "y" * 16_001},
    "/requests/": {"title": ""},
    "/requests/1/": {"do": "approved"},
    "/events/": {"title": "Ball", "when": "3/4/2035 8pm"},
    "/mail/": {"to": "Nobody"},
    "/profile/": {"do": "relate", "other": "Nobody"},
}


def test_every_form_needs_its_token_and_a_login_and_keeps_what_was_typed(world, ann):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(ann.account)
    for address, wrong in FORMS.items():
        sent = {"text": "My </textarea> long &amp; draft"} | wrong
        for visitor, status in ((Visitor(ann), 422), (strict, 403), (Visitor(), 403)):
            response = visitor.post(address, sent)
            assert response.status_code == status, address
            assert sent["text"] in parse(response).texts("textarea"), address
    for address in addresses(world):
        assert strict.post(address).status_code == 403, address
        response = strict.get(address)
        for form in parse(response).all("form") if response.get("Content-Type", "").startswith("text/html") else ():
            has_token = any(field.attrs.get("name") == "csrfmiddlewaretoken" for field in form.all("input"))
            assert has_token == (form.attrs.get("method") == "post") or address == "/webclient/", address


def test_players_text_stays_text_on_every_page(game, world, ann):
    nasty = "<zq a=\"'>{{7}}"
    for line in (
        *(f"+bbedit/all 2/1={nasty}", f"+bbpost 2/<zq>={nasty}", f'+myjob/add 1={nasty} http://example.org/"><zq>'),
        *(f"+event/title 1={nasty}", f"+event/edit 1={nasty}", f"+finger/set Hours={nasty}", f"@desc me={nasty}"),
        *(f"+bg/set {nasty}", f"+relation Keeper={nasty}", f"@mail me=<zq>/{nasty}", "+alias Z<zq>", "+sheet/submit"),
        f"+alt/link Keeper={PASSWORD}",
    ):
        ann.type(line)
    visitor = Visitor(ann)
    pages = [visitor.get(address) for address in addresses(world)]
    everything = "".join(page.content.decode() for page in pages if page["Content-Type"].startswith("text/html"))
    assert "<zq" not in everything
    assert everything.count("&lt;zq") >= 12
