"""A fighter's line on the board, and the list of what they can do."""

from collections.abc import Iterator

from world.core.page import Block, Heading, Table, Text
from world.core.words import counted, listed
from world.engine.cards import Card, Scene
from world.engine.events import total
from world.rulesets.cinematic import contest, costs, damage, economy
from world.rulesets.cinematic.actions import RUN, can_aim, pace_of
from world.rulesets.cinematic.declaring import obstacle
from world.rulesets.cinematic.drama import FURY_COST, points_of
from world.rulesets.cinematic.news_charts import maneuver_effect
from world.rulesets.cinematic.state import Attack, Brawl, Brawler, grip_by, grip_on, in_hand, loaded
from world.rulesets.cinematic.stats import NAMES, SKILLS, titled

MOST_LISTED = 6
_AN_ATTACK = ("The {}", " rolls at {}", ", for a base of {}", ". {}")
LEGEND = "Att and Def are the free attack and defense. An Extra pays for either."
ABBREVIATIONS = {
    **{
        symbol.upper() if key in SKILLS else symbol.title(): titled(key)
        for symbol, key in NAMES.items()
        if len(symbol) < 4 and symbol != key
    },
    "SL": "Success Levels",
    "LP": "Life Points",
}


def _conditions(fight: Brawl, fighter: Brawler) -> Iterator[str]:
    body = fighter.body
    yield from (name for name in ("prone", "stunned", "surprised", "fury") if getattr(body, name))
    if grip := grip_on(fight, fighter):
        yield f"{grip.name} {grip.penalty} by {fight.fighter(grip.holder).name}"
    yield from (f"crippled {limb}" for limb in body.crippled)
    if body.dropped:
        yield "disarmed"
    if body.spent.stance:
        yield f"full {body.spent.stance}"
    yield from (f"{name} {edge.bonus:+}" for name, edge in (("aim", body.aim), ("feint", body.feint)) if edge)
    if body.feat:
        yield "heroic feat"
    turns = fight.rules.turns
    held = any(delay.fighter == fighter.id for delay in fight.rules.delays)
    if held and fighter.id != turns.current and fighter.id not in turns.gone:
        yield "holding"


def _left(count: int, penalty: int) -> str:
    return f"{count} ({penalty})" if count and penalty else str(count)


def _extras_cell(fight: Brawl, fighter: Brawler) -> str:
    """Where a house option parts the penalties, the attack's comes first."""
    left, penalties = economy.extras_left(fight, fighter), dict.fromkeys(economy.extra_penalties(fight, fighter))
    return f"{left} ({'/'.join(map(str, penalties))})" if left else "0"


def _free_defenses(fighter: Brawler) -> int:
    return 0 if fighter.body.spent.stance == "offense" else economy.free_defenses_left(fighter)


def card(fight: Brawl, fighter: Brawler) -> Card:
    if fighter.body.out:
        return Card(fighter.body.initiative, dict.fromkeys(("Att", "Def", "Extra"), ""))
    cells = {
        "Att": _left(economy.free_attacks_left(fight, fighter), economy.attack_penalty(fight, fighter)),
        "Def": _left(_free_defenses(fighter), economy.defense_penalty(fight, fighter)),
        "Extra": _extras_cell(fight, fighter),
    }
    return Card(fighter.body.initiative, cells, tuple(_conditions(fight, fighter)))


def card_in_words(fight: Brawl, fighter: Brawler) -> list[str]:
    at = listed(map(str, dict.fromkeys(economy.extra_penalties(fight, fighter))), "or")
    left = (
        (economy.free_attacks_left(fight, fighter), "free attack", ""),
        (_free_defenses(fighter), "free defense", ""),
        (economy.extras_left(fight, fighter), "extra action", f" at {at}"),
    )
    return [counted(count, what) + penalty for count, what, penalty in left if count] or ["no action left"]


def scene(fight: Brawl) -> Scene:
    """Weapons go beneath the table, which has no room for them."""
    holders: dict[str, list[str]] = {}
    for fighter in fight.present:
        if not fighter.body.out and (held := in_hand(fight, fighter)):
            rounds = loaded(fight, fighter, held)
            weapon = held if rounds is None else f"{held}, {counted(rounds, 'round')}"
            holders.setdefault(weapon, []).append(fighter.name)
    armed = (f"{listed(names, limit=3)} ({weapon})" for weapon, names in holders.items())
    legend = [LEGEND] if fight.round <= 1 and fight.present else []
    return Scene(notes=(*legend, f"Armed: {listed(armed, limit=MOST_LISTED)}.") if holders else (*legend,))


def _attack_rows(fight: Brawl, fighter: Brawler) -> Iterator[tuple[str, ...]]:
    held = in_hand(fight, fighter)
    for name, maneuver in sorted(fight.tables.maneuvers.items(), key=lambda entry: not entry[1].weapon):
        if obstacle(fight, fighter, name):
            continue
        base = damage.base_of(fight, Attack(fighter.id, fighter.id, name, held if maneuver.weapon else ""))
        usual = maneuver.weapon and name == fight.tables.maneuver_for(fight.tables.weapons[held].use)
        bonus = total(contest.own_attack_terms(fight, fighter, name))
        effect = maneuver_effect(maneuver, fight.tables.stats)
        yield held if usual else name, f"{bonus:+}", f"{base[0]} {base[1]}" if base else "", effect


def _other_rows(fight: Brawl, fighter: Brawler) -> list[tuple[str, str]]:
    body, held, pace = fighter.body, in_hand(fight, fighter), pace_of(fight, fighter)
    weapon, points, fresh = fight.tables.weapons.get(held), points_of(fight, fighter), not body.spent.attacks
    rate = weapon.rate if weapon else 1
    rows = [
        (rate > 1, "attack <target>/shots N", f"Up to {rate} shots in one action"),
        (weapon and weapon.burst, "attack <target>/burst", "One bullet for each Success Level"),
        (
            not (body.prone or grip_on(fight, fighter)),
            "move <name or position>",
            f"{counted(pace - body.spent.yards, 'yard')} free, and {RUN * pace} for an action",
        ),
        (body.prone, "stand", "An action"),
        (grip_on(fight, fighter), "escape", "An action: 2 x Str against 2 x Str"),
        (grip_by(fight, fighter), "release", "Free: end your grapple"),
        (held in body.fired, "reload", "An action"),
        (can_aim(fight, fighter), "aim", "An action: Success Levels add to your next shot"),
        (True, "wield <weapon>", "An action" if fight.begun else "Free until the fight begins"),
        (True, "firstaid <name>", "An action: heals 1 for each Success Level"),
        (fresh and not body.spent.stance, "full defense", "No attack; two free defenses, and +3 on all"),
        (fresh and not (body.spent.stance or body.spent.defenses), "full offense", "+2 on attacks; no defense"),
        (fresh, "hold [name]", "Take your turn later in the round"),
        (points and not (body.feat or body.spent.feat), "heroic [damage]", "1 Drama Point: +10 on a roll or on damage"),
        (points and body.vitals.lost and not body.spent.okay, "okay", "1 Drama Point: halve your wounds"),
        (points >= FURY_COST and not body.fury, "fury", f"{FURY_COST} Drama Points and consent: +5 on attacks"),
        (True, "done", "End your turn, keeping extras for defense"),
    ]
    return [(command, effect) for legal, command, effect in rows if legal]


def actions(fight: Brawl, fighter: Brawler) -> list[Block]:
    if fighter.body.out:
        hope = "" if fighter.body.vitals.dead else " First aid can wake you, and so can okay, for a Drama Point."
        return [Text(f"{fighter.name} is down and cannot act. You can still pose.{hope}")]
    tables = fight.tables
    defenses = [f"{name} {total(contest.own_defense_terms(fight, fighter, name)):+}" for name in tables.defenses]
    shots = [f"/{name} {shot.modifier:+}" for name, shot in tables.called_shots.items()]
    return [
        Text(costs.whole_budget(fight, fighter)),
        Heading("On your turn: attack <target>=<attack>"),
        Table(("Attack", "Roll", "Base", "Effect"), list(_attack_rows(fight, fighter)), says=_AN_ATTACK),
        Text(f"Allies and range change the roll. Called shots: {listed(shots) or 'none'}."),
        Heading("When attacked"),
        Text(f"{', '.join(defenses)}, or defend none."),
        Heading("Other actions"),
        Table(("Type", "Cost and effect"), _other_rows(fight, fighter), says=("Type {}", ". {}")),
    ]
