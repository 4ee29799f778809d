"""The board and +combat/actions."""

from world.core.page import Block, Table, Text
from world.core.words import listed
from world.engine.cards import Card, Scene
from world.engine.events import Viewer, total
from world.rulesets.immortals import defenses, postures, tactics, values
from world.rulesets.immortals.state import Action, Battle, Immortal
from world.rulesets.immortals.tables import FEINT
from world.rulesets.immortals.wording import plan_words, stance_words

MOST_NOTED = 3
_AN_ATTACK = (
    "Type {}",
    " for an attack of {}",
    " and {} damage",
    ". It takes {} from your initiative",
    " and reaches {}",
)


def card(fight: Battle, fighter: Immortal, viewer: Viewer) -> Card:
    body, known, able = fighter.body, viewer.knows(fighter.id), values.can_act(fight, fighter)
    stance = postures.as_seen(fight, fighter, viewer)
    cells = {"Posture": stance.posture if able else ""}
    if known:
        cells["Power"] = str(values.power(fight, fighter))
    marks = {f"feints {stance.feint}": stance.feint, "afraid": body.afraid, "cornered": body.cornered}
    conditions = tuple(name for name, held in marks.items() if held and able)
    return Card(values.initiations(fight, fighter) if known else None, cells, conditions)


def _pools(fight: Battle, fighter: Immortal) -> str:
    sheet, pools = fight.sheet(fighter), []
    for skill in sheet.skills:
        parry = max(0, sheet.parries.get(skill, 0) - fighter.body.spent.get(skill, 0))
        if skill != FEINT:
            pool = f"{fight.tables.called(skill)} {values.pool(fight, fighter, skill)}"
            pools.append(f"{pool} (parry {parry})" if parry else pool)
    return f"{fighter.name}'s pools: {', '.join(pools) or 'none'}."


def scene(fight: Battle, viewer: Viewer) -> Scene:
    rules = fight.rules
    known = [fighter for fighter in fight.present if viewer.knows(fighter.id) and values.can_act(fight, fighter)]
    played = [fighter for fighter in known if fighter.id in viewer.fighters]
    own = [fighter for fighter in played if not fighter.npc] or (played if len(played) == 1 else [])
    notes = [_pools(fight, fighter) for fighter in own[:1]]
    notes += [f"Next posture: {stance_words(f.body.next_stance)}." for f in own[:1] if f.body.next_stance]
    plans = [f"{fighter.name} declared: {plan_words(fight, plan)}." for fighter in known if (plan := fighter.body.plan)]
    notes += plans[:MOST_NOTED]
    if len(plans) > MOST_NOTED:
        notes.append("+combat/log has the other declarations.")
    if values.draw_offered(fight) and not rules.drawn:
        notes.append(f"No damage for {rules.stale} exchanges. If all type draw, the fight is a draw.")
    heading = "a draw" if rules.drawn else "resolving" if rules.resolving else "declaring" if rules.opened else ""
    return Scene(heading, tuple(notes))


def actions(fight: Battle, fighter: Immortal) -> list[Block]:
    if not values.can_act(fight, fighter):
        return [Text(f"{fighter.name} is {values.health(fight, fighter).words} and can do nothing.")]
    tables, body, rows = fight.tables, fighter.body, []
    for name in tactics.usable_weapons(fight, fighter):
        weapon = tables.weapons[name]
        uses = [
            pace for pace in weapon.paces if not tables.paces[pace].precast or values.magazine(fight, fighter, name)
        ]
        blows = {
            f"attack <target>={name}{f'/{pace}' * (pace != uses[0])}": Action("attack", pace, item=name)
            for pace in uses
        }
        if values.posture(fight, fighter).charge and weapon.parries:
            blows[f"charge <target>={name}"] = Action("charge", "charge", item=name)
        for command, action in blows.items():
            attack = total((*values.attack_terms(fight, fighter, action), *fighter.mod_terms("attack")))
            force = max(0, total(values.force_terms(fight, fighter, action)))
            rows.append((command, str(attack), str(force), str(tables.paces[action.pace].cost), f"{weapon.reach} m"))
    others = ["move <position or name>", "wield <weapon or shield>", "finish <the fallen>"]
    others += ["draw"] * values.draw_offered(fight)
    others += ["cancel" if body.plan and not fight.rules.resolving else "done"]
    feint = " Add /feint <name> to show another." * bool(values.skill(fight, fighter, FEINT))
    return [
        Table(("Type", "Attack", "Damage", "Time", "Reach"), rows, says=_AN_ATTACK),
        Text(f"{_pools(fight, fighter)} Power {values.power(fight, fighter)}."),
        Text("Add /times 2 to attack twice, or /power 1 for +1 to the attack."),
        Text(f"Also: {listed(others)}. Join several with commas: declare thrust <target>, move 3"),
        Text(f"Your posture is {stance_words(body.stance)}. Type posture {listed(tables.postures, 'or')}.{feint}"),
        Text(f"Your standing defense is {defenses.policy(fight, fighter)}. +defense lists the others."),
    ]
