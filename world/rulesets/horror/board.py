"""This ruleset's part of the board, and +combat/actions."""

from world.core.page import Block, Table, Text
from world.core.words import capitalized
from world.engine.cards import Card, Scene
from world.engine.events import Viewer
from world.rulesets.horror import figures, prompts, wording
from world.rulesets.horror.state import Fight, Fighter, can_act, conscious, loaded, speed

MOST_PLANS = 5
MORE = (
    "Name any foe, or any weapon of news weapons to draw it. Add /parry <name> for your one parry. "
    "The chance is that of your own roll; +odds <target> counts the defense too.\n"
    f"Also: move <name or position> ({figures.STRIDE} yards), wield, wear, reload, treat, care, cast, skill."
)


def _may_see_plan(viewer: Viewer, fighter: Fighter) -> bool:
    return viewer.referee or (viewer.knows(fighter.id) and not (fighter.npc and fighter.auto))


def _conditions(fight: Fight, fighter: Fighter) -> tuple[str, ...]:
    body = fighter.body
    if not conscious(fight, fighter):
        return ("bleeding",) if body.bleeds_from else ()
    found = []
    if body.prone:
        found.append("prone")
    if body.held_by is not None:
        found.append(f"{'immobilized' if body.immobile else 'held'} by {fight.fighter(body.held_by).name}")
    if body.surprise != "none":
        found.append("surprised" if body.surprise == "partial" else "totally surprised")
    for name, item in body.items.items():
        if item.broken or item.dropped or item.lodged_in is not None:
            found.append(f"{name} {'broken' if item.broken else 'dropped' if item.dropped else 'lodged'}")
        elif item.damage:
            found.append(f"{name} {fight.tables.weapons[name].hp - item.damage} HP")
    return tuple(found)


def card(fight: Fight, fighter: Fighter, viewer: Viewer) -> Card:
    in_hand = fighter.body.weapon
    if in_hand and viewer.knows(fighter.id) and fight.tables.weapons[in_hand].gun:
        in_hand += f" ({loaded(fight, fighter, in_hand)})"
    return Card(speed(fight, fighter), {"In hand": in_hand}, _conditions(fight, fighter))


def scene(fight: Fight, viewer: Viewer) -> Scene:
    plans = [
        f"{fighter.name} will {wording.intention(fight, fighter, fighter.body.plan)}."
        for fighter in fight.present
        if fighter.body.plan and _may_see_plan(viewer, fighter) and conscious(fight, fighter)
    ]
    if len(plans) > MOST_PLANS:
        plans[MOST_PLANS - 1 :] = [f"{len(plans) - MOST_PLANS + 1} more have declared; see +combat/actions <name>."]
    return Scene(notes=(" ".join(plans),) if plans else ())


def actions(fight: Fight, fighter: Fighter) -> list[Block]:
    if not can_act(fight, fighter):
        return [Text(f"{fighter.name} cannot act now. You can still pose, or type +combat/leave.")]
    rows = [
        (choice.command, "" if choice.chance is None else f"{choice.chance}%", choice.detail or choice.label)
        for choice in prompts.choices(fight, fighter, targets=1)
    ]
    says = ("Type {}", " for a chance of {}", ". {}")
    blocks: list[Block] = [Table(("Type", "Chance", "Effect"), rows, says=says), Text(MORE)]
    if plan := fighter.body.plan:
        declared = capitalized(wording.intention(fight, fighter, plan))
        blocks.insert(0, Text(f"Declared: {declared}. Type cancel to choose again."))
    return blocks
