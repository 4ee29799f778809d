"""This ruleset's part of the board, and +combat/actions."""

from world.engine.events import Viewer
from world.engine.page import Block, Table, Text
from world.engine.view import Card, Scene
from world.engine.words import capitalized
from world.rulesets.horror import figures, prompts, wording
from world.rulesets.horror.state import Fight, Fighter, can_act, conscious, loaded, speed

MOST_NOTES = 3
ATTACK_HELP = (
    "Any declaration takes /parry <name>. attack <target>=<weapon> draws any weapon of news weapons and uses it in "
    "phase 3. The chances are those of your own roll; +odds <target> counts the defense too."
)


def _may_see_plan(viewer: Viewer, fighter: Fighter) -> bool:
    return viewer.referee or (viewer.knows(fighter.id) and not (fighter.npc and fighter.auto))


def _conditions(fight: Fight, fighter: Fighter) -> tuple[str, ...]:
    body = fighter.body
    found = ["bleeding"] if body.bleeds_from else []
    if body.prone and conscious(fight, fighter):
        found.append("prone")
    if body.held_by is not None:
        found.append(f"{'immobilized' if body.immobile else 'held'} by {fight.fighter(body.held_by).name}")
    if body.holds is not None:
        found.append(f"holding {fight.fighter(body.holds).name}")
    if body.surprise != "none":
        found.append("surprised" if body.surprise == "partial" else "totally surprised")
    for name, item in body.items.items():
        if item.broken or item.dropped or item.lodged_in is not None:
            found.append(f"{name} {'broken' if item.broken else 'dropped' if item.dropped else 'lodged'}")
        elif item.damage:
            found.append(f"{name} {fight.tables.weapons[name].hp - item.damage} HP")
    return tuple(found)


def card(fight: Fight, fighter: Fighter, viewer: Viewer) -> Card:
    body, plan = fighter.body, fighter.body.plan
    in_hand = body.weapon
    if in_hand and viewer.knows(fighter.id) and fight.tables.weapons[in_hand].gun:
        in_hand += f" ({loaded(fight, fighter, in_hand)})"
    status = "declared" if plan else "deciding" if can_act(fight, fighter) else ""
    if plan and _may_see_plan(viewer, fighter):
        status = "parry" if plan.act == "wait" and plan.parry is not None else plan.act.replace("wrestle", "grapple")
        status += "" if plan.target is None else f" {fight.fighter(plan.target).name}"
    return Card(speed(fight, fighter), {"In hand": in_hand, "Plan": status}, _conditions(fight, fighter))


def scene(fight: Fight, viewer: Viewer) -> Scene:
    notes = [
        f"{fighter.name} will {wording.intention(fight, fighter, fighter.body.plan)}."
        for fighter in map(fight.fighter, sorted(viewer.fighters))
        if fighter.body.plan and _may_see_plan(viewer, fighter)
    ]
    return Scene(notes=tuple(notes[:MOST_NOTES]))


def actions(fight: Fight, fighter: Fighter) -> list[Block]:
    if not can_act(fight, fighter):
        return [Text(f"{fighter.name} cannot act now. You can still pose, or type +combat/leave.")]
    rows = [
        (choice.command, "" if choice.chance is None else f"{choice.chance}%", choice.detail or choice.label)
        for choice in prompts.choices(fight, fighter)
    ]
    blocks: list[Block] = [Table(("Type", "Chance", "Effect"), rows), Text(ATTACK_HELP)]
    others = f"move <name or position> ({figures.STRIDE} yards), wield, wear, reload, treat, care, cast, skill"
    blocks.append(Text(f"Also: {others}."))
    if plan := fighter.body.plan:
        declared = capitalized(wording.intention(fight, fighter, plan))
        blocks.insert(0, Text(f"Declared: {declared}. Type cancel to choose again."))
    return blocks
