"""Whole fights on a real server."""

import re


def sync(*clients):
    return "\n".join(client.type("think") for client in clients)


def test_two_newcomers_fight_to_the_end_through_a_reload_and_a_restart(make_server):
    server = make_server()
    players = {name: server.create(name) for name in ("Ann", "Bob")}
    players["Ann"].type("+combat/start")
    for client in players.values():
        client.type("+combat/join")
    interruptions = ["reload", "restart"]
    for _ in range(400):
        sync(*players.values())
        state = players["Ann"].last("Combat.State")
        if state["decided"]:
            break
        (name,) = state["waiting"]
        prompt = players[name].last("Combat.State")["prompt"]
        if prompt["kind"] == "defend" and interruptions:
            if interruptions.pop(0) == "reload":
                server.reload()
            else:
                server.stop()
                server.start()
                players = {each: server.login(each) for each in players}
                assert prompt["text"] in players[name].greeting
            players[name].type("+combat")
            assert players[name].last("Combat.State")["prompt"] == prompt
        (other,) = set(players) - {name}
        players[name].type("dodge" if prompt["kind"] == "defend" else f"attack {other}")
    assert not interruptions
    (fallen,) = [fighter["name"] for fighter in state["fighters"] if not fighter["standing"]]
    assert "ends fight 1" in players["Ann"].type("+combat/stop")
    assert int(re.search(r"(-?\d+) of 26", players[fallen].type("+health"))[1]) <= 0
    assert "Traceback" not in server.log()


def test_a_simulation_runs_beside_the_game_and_changes_nothing(server):
    wizard, planner = server.wizard(), server.create("Planner")
    wizard.type("@dig/teleport War Room")
    wizard.type("@tel Planner=here")
    for line in ("+combat/start mock", "+combat/join Us", "+combat/add 2 human=Foe", "+combat"):
        planner.type(line)
    before = planner.last("Combat.State")
    assert "from 1 to 10000" in planner.type("+combat/simulate 10001")
    planner.send("+combat/simulate 100")
    planner.send("+combat/simulate 100")
    report = planner.expect("95% confidence", timeout=120)
    assert "still going" in report
    assert re.search(r"Simulation: 100 runs(.*\n)+Us +[\d.]+% \(\+/- [\d.]+\)(.*\n)+Planner +[\d.]+%", report)
    planner.type("+combat")
    assert planner.last("Combat.State") == before
    arguments = ("Planner, 2 hero", "3 thug", "--runs", 20, "--seed", 1)
    assert re.search(r"20 runs(.*\n)+Planner +[\d.]+%", server.run("simulate", *arguments).stdout)
    assert "Did you mean thug?" in server.run("simulate", "hero", "thgu", check=False).stdout
    wizard.type("+combat/stop")
    wizard.type("home")


def test_a_subclass_of_a_shipped_ruleset_plays(make_server):
    server = make_server(toml='extra_rulesets = ["grim"]', start=False)
    (server.home / "grim.py").write_text(
        "from world.rulesets.cinematic.ruleset import Cinematic\n"
        "class Grim(Cinematic):\n"
        "    key = 'grim'\n"
        "RULESET = Grim()\n"
    )
    ann = server.start().create("Ann")
    said = "\n".join(map(ann.type, ("+combat/start grim", "+combat/join", "+combat/add thug", "defend", "attack Thug")))
    assert "grim rules" in said
    assert re.search(r"(Ann|Thug).* against (Ann|Thug)'s", said)
    ann.send("+combat/simulate 5")
    ann.expect("Simulation: 5 runs", timeout=120)
