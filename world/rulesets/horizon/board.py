"""The board, and the list of what a fighter can do."""

from world.core.page import Block, Fields, Table, Text
from world.core.words import listed
from world.engine.cards import Card, Scene
from world.engine.events import total
from world.rulesets.horizon import attacks, conditions, flow, gear, movement, rulings, tactics
from world.rulesets.horizon.state import Affliction, Fight, Fighter


def _case_words(fight: Fight, case: Affliction) -> str:
    source = "" if case.source is None else f" by {fight.fighter(case.source).name}"
    lasts = f" to round {case.ends}" if case.ends and case.ends > fight.round + 1 else ""
    return f"{case.name}{source}{lasts}"


def _tags(fight: Fight, fighter: Fighter) -> list[str]:
    body, vitals = fighter.body, fighter.body.vitals
    if vitals.dying:
        return [f"death saves {vitals.passes} passed and {vitals.failures} failed"]
    if vitals.down:
        return []
    tags = ["bloodied"] if vitals.points and vitals.lost >= fight.sheet(fighter).max_hp else []
    tags += [_case_words(fight, case) for case in body.conditions]
    if body.cover:
        tags.append(f"{body.cover.grade} cover")
    if body.readied:
        tags.append(f"ready for {body.readied.trigger}")
    if body.reacted:
        tags.append("reacted")
    return tags


def card(fight: Fight, fighter: Fighter) -> Card:
    if conditions.is_finished(fight, fighter):
        return Card(fighter.body.initiative, {"Defense": ""})
    defense = total(attacks.defense_terms(fight, fighter))
    return Card(fighter.body.initiative, {"Defense": str(defense)}, tuple(_tags(fight, fighter)))


def scene(fight: Fight) -> Scene:
    stretches = listed(map(rulings.terrain_words, fight.rules.terrain))
    notes = [f"Difficult terrain {stretches}."] if stretches else []
    if not fight.begun:
        return Scene(notes=tuple(notes))
    if (fighter := flow.whose_turn(fight)) and conditions.is_standing(fight, fighter):
        act = "1 Act" if flow.can_act(fight, fighter) else "no Act"
        notes.append(f"{fighter.name} has {act} and {movement.feet_left(fight, fighter)} ft of movement left.")
    return Scene(f"escalation +{attacks.escalation(fight)}", tuple(notes))


def _means_rows(fight: Fight, fighter: Fighter) -> list[tuple[str, str, str]]:
    sheet, rows = fight.sheet(fighter), []
    for means in tactics.usable(fight, fighter):
        left = attacks.uses_left(fight, fighter, means)
        facts = [f"{total(attacks.attack_terms(fight, fighter, means)):+} to hit"] if means.kind == "attack" else []
        facts += [gear.own_effect_words(sheet, means), *([f"{left} left"] if left else [])]
        command = f"{tactics.verb_for(means)} {'<target>' if means.harmful else '<name>'}={means.name}"
        rows.append((command, f"{means.effect.distance} ft", ", ".join(facts)))
    return rows


def _act_rows(fight: Fight, fighter: Fighter) -> list[tuple[str, str, str]]:
    mobile = conditions.speed(fight, fighter) > 0
    rows = (
        (True, "dodge", "", "attacks on you have disadvantage"),
        (True, "assist <ally>", "", "advantage on their next attack or check"),
        (
            conditions.can_react(fight, fighter),
            "ready reach|attack|trace",
            "",
            "attack when an enemy does that; or add =<command>",
        ),
        (mobile, "disengage", "", "draw no opportunity attacks this turn"),
        (mobile, "dash", "", "double this turn's movement"),
        (fighter.body.cover is not None, "hide", "", "A check to count as invisible"),
        (True, "grapple <target>", "5 ft", "opposed Might to hold them in place"),
        (conditions.has(fighter, conditions.GRAPPLED), "escape", "", "opposed Might to break free"),
        (True, "wield <weapon>", "", "change weapon"),
    )
    return _means_rows(fight, fighter) + [(command, reach, does) for legal, command, reach, does in rows if legal]


def actions(fight: Fight, fighter: Fighter) -> list[Block]:
    if not conditions.is_standing(fight, fighter):
        return [Text(f"{fighter.name} is {conditions.health(fight, fighter).words} and cannot act.")]
    own_turn = flow.whose_turn(fight) is fighter
    feet = movement.feet_left(fight, fighter) if own_turn else conditions.speed(fight, fighter)
    barred = conditions.stops_acting(fight, fighter) or ("spent" if own_turn and fight.rules.turn.acted else "")
    pairs = [
        ("Position", str(fighter.position)),
        ("Move", f"{feet} ft"),
        ("Act", barred or ("ready" if own_turn else "on your turn")),
        ("React", "ready" if conditions.can_react(fight, fighter) else "none"),
    ]
    blocks: list[Block] = [Fields(pairs)]
    if not barred:
        says = ("Type {}", ", within {}", ": {}")
        blocks.append(Table(("For your Act", "Reach", "Effect"), _act_rows(fight, fighter), says=says))
    moves = ["move <name>", "move <name>/away", "move <position>"] if feet else []
    moves += ["stand"] * (bool(feet) and conditions.has(fighter, conditions.PRONE))
    lines = [f"To move, before or after the Act: {listed(moves, 'or')}."] if moves else []
    lines.append("Free: check <stat or skill> and save <stat>. Type done to end your turn.")
    lines += [f"{name.capitalize()}: {found.text}" for name, found in conditions.effects(fight, fighter).items()]
    return [*blocks, Text("\n".join(lines))]
