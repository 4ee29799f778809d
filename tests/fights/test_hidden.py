"""Until a hidden fighter is revealed, players get exactly what they would if it were not there."""

from tests.fights.scenes import answer, refusal, state, templates

PRYING = [
    "+combat",
    "+combat/log",
    "+combat/why",
    "+combat/waiting",
    "+combat/actions",
    "+combat/list",
    "+combat/actions Lurker",
    "+combat/as Lurker=done",
    "+combat/as Lurk*=done",
    "+combat/remove Lurkr",
    "+combat/team Lurker=Us",
    "+combat/place Lurk=3",
    "+combat/skip Lurker",
    "+combat/nudge Lurker",
    "+combat/away Lurker",
    "+combat/queue attack Lurker",
    "+combat/reveal Lurker",
    "attack Lurkr",
    "move Lurker",
    "+odds Lurker",
    "+odds Lurker vs Bob",
    "+health Lurker",
    "+sheet Lurker",
    "+roll Lurker/dex vs Bob/dex",
    "+npc/list",
    "+recap 200",
    "look",
]
BACKSTAGE = [
    "+combat/team Lurker=Shadows",
    "+combat/place Lurker=7",
    "+combat/mod Lurker=2/lurking",
    "+combat/auto Lurker",
    "+combat/as Lurker=+defense best",
    "+damage Lurker=1",
    "+heal Lurker=1",
    "+combat/undo",
]


def open_fight(game, ruleset):
    """Ann started it, so she keeps house; Boss is staff, and so sees secrets."""
    ann, bob, boss = game.player("Ann"), game.player("Bob"), game.staff()
    ann.type("+scene/start Night")
    for player, line in ((ann, f"+combat/start {ruleset}"), (ann, "+combat/join"), (bob, "+combat/join")):
        player.type(line)
    for _ in range(3):
        answer([ann, bob])
    return ann, bob, boss


def test_nothing_that_a_player_types_gives_a_hidden_fighter_away(game, clock, ruleset):
    ann, bob, boss = open_fight(game, ruleset)
    before = {(player, line): refusal(player, line) for player in (ann, bob) for line in PRYING}
    for player in (ann, bob):
        player.heard()
        player.data.clear()
    assert "Lurker" in boss.type(f"+combat/add/hidden {templates(ruleset)[1]}=Lurker")
    for line in BACKSTAGE[:-1]:
        assert "Lurker" in boss.type(line), line
    assert (ann.heard(), bob.heard(), ann.data, bob.data) == ("", "", [], [])
    assert {(player, line): refusal(player, line) for player, line in before} == before
    boss.type(BACKSTAGE[-1])
    boss.type("+combat/stop")
    ann.type("+scene/stop")
    everything = ann.heard() + bob.heard() + bob.reconnect() + ann.type("+combat/log") + ann.type("+recap")
    assert "lurk" not in (everything + str(ann.data) + str(bob.data)).lower()


def test_a_revealed_fighter_is_in_play(game, clock, ruleset):
    ann, _, boss = open_fight(game, ruleset)
    boss.type(f"+combat/add/hidden {templates(ruleset)[1]}=Lurker")
    boss.type("+combat/reveal Lurker")
    assert "Lurker appears" in ann.heard()
    assert "Lurker" in [fighter["name"] for fighter in state(ann)["fighters"]]


def test_taking_a_hidden_fighters_name_does_not_betray_it(game, clock):
    ann, boss = game.player("Ann"), game.staff()
    ann.type("+combat/start")
    ann.type("+combat/join")
    boss.type("+combat/add/hidden thug")
    assert "Ann adds Thug, on team Thug." in ann.type("+combat/add thug")
    assert [fighter["name"] for fighter in state(boss)["fighters"] if fighter["hidden"]] == ["Thug2"]
