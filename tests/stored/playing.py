"""Playing a fight on a real server by its prompts alone, whatever its rules."""

import re


def state(player):
    """Combat.State, once all that was on its way has come."""
    player.type("think Caught up.")
    return player.last("Combat.State")


def answer(player, random):
    """Send back one of the player's choices, most often one with a target."""
    choices = state(player)["prompt"]["choices"]
    aimed = [choice for choice in choices if choice.get("target")]
    return player.type(random.choice(aimed if aimed and random.random() < 0.7 else choices)["pinned"])


def asked(players):
    return [player for player in players if state(player)["prompt"]]


def facts(player):
    """What a player knows of their fight that no later release may change. Wording is not part of it."""
    player.type("+combat")
    now = state(player)
    own = next(fighter for fighter in now["fighters"] if fighter["name"] == now["you"]["name"])
    return {
        **{key: now[key] for key in ("id", "ruleset", "round", "waiting")},
        "fighters": [fighter["name"] for fighter in now["fighters"]],
        "health": [own["health"]["current"], own["health"]["max"]],
        "asked": now["prompt"] and now["prompt"]["kind"],
    }


def lasting_health(player, ruleset):
    return [int(figure) for figure in re.search(r"(-?\d+) of (\d+)", player.type(f"+health/{ruleset}")).groups()]
