"""Trying to learn another fighter's secrets with a player's own commands."""

import re


def prying(player, foe, *more):
    """All that comes back, as text and as data, without the numbers that only count steps and prompts."""
    lines = [
        "+combat",
        "+combat/why",
        "+combat/waiting",
        "+combat/actions",
        "+combat/queue",
        "+combat/undo",
        f"+combat/skip {foe}",
        f"+combat/actions {foe}",
        f"+combat/as {foe}=cancel",
        f"+odds {foe} vs me",
        f"+sheet {foe}",
        f"+gear {foe}",
        f"+health {foe}",
        *more,
    ]
    text = "\n".join(map(player.type, lines))
    return text + re.sub(r"'(step|id)': \d+|#\d+", "", str(player.last("combat_state")))
