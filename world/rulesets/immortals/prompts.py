"""Questions and their answers. They hold the figures of the one asked, and never an opponent's."""

from world.core.errors import Refused
from world.core.words import capitalized
from world.engine.events import total
from world.engine.fight import DRAWN
from world.engine.modifiers import causes, net
from world.engine.orders import Choice, Verb
from world.engine.state import Prompt
from world.rulesets.immortals import damage, defenses, postures, tactics, values
from world.rulesets.immortals.plans import read_plan
from world.rulesets.immortals.state import DECLARE, DEFEND, Battle, Blow, Immortal
from world.rulesets.immortals.tables import ABSORB_PRICE, CHAIN, PARRY, REACH
from world.rulesets.immortals.wording import blow_words, tried_words

MOST_TARGETS = 12


def _declare_question(fight: Battle, fighter: Immortal) -> str:
    foes = fight.foes(fighter)
    target = min(foes, key=lambda foe: fight.distance(fighter, foe)).name if foes else "<target>"
    ways = [f"attack {target}{' (or another foe)' if foes[1:] else ''}", f"attack {target}/times 2"]
    ways += [f"charge {target}"] * bool(values.posture(fight, fighter).charge)
    ways += ["draw to call it even"] * values.draw_offered(fight)
    more = "" if fight.begun else " First you can take a posture: see +combat/actions."
    at = net([*values.bearing(fighter, values.posture(fight, fighter).attack), *fighter.mod_terms("attack")])
    modifiers = f" Your attacks are {at}." if at else ""
    return f"Declare in secret.{modifiers} Type {', '.join(ways)}, or done to only defend.{more}"


def _guard_words(guard: defenses.Guard) -> str:
    """Its figure, and all that makes that differ from the sheet's."""
    return (
        f"{guard.link} ({guard.value}, with {causes(guard.terms[1:])})"
        if guard.terms[1:]
        else f"{guard.link} ({guard.value})"
    )


def _so_far(fight: Battle, blow: Blow) -> str:
    tried = tried_words(fight, blow)
    return f"Against {fight.fighter(blow.attacker).name}, your {tried[-1]}." if tried else f"{blow_words(fight, blow)}."


def question(fight: Battle, prompt: Prompt) -> str:
    if prompt.kind == DECLARE:
        return _declare_question(fight, fight.fighter(prompt.fighter))
    blow = fight.rules.blows[0]
    if prompt.kind == DEFEND:
        by_value = sorted(defenses.open_guards(fight, blow), key=lambda guard: (CHAIN.index(guard.link), guard.value))
        links = {guard.link: _guard_words(guard) for guard in by_value}
        return f"{_so_far(fight, blow)} Type {', '.join(links.values())}, defend for the best, or defend none."
    ways = []
    if amount := damage.rideable(fight, blow):
        ways.append(f"ride ({amount} less, but no more voids this exchange)")
    if amount := damage.absorbable(fight, blow):
        ways.append(f"absorb {amount} (for {amount * ABSORB_PRICE} power)")
    hit = f"The blow will do {damage.coming(fight, blow)} damage."
    return f"{_so_far(fight, blow)} {hit} Type {', '.join(ways)}, or done to take it."


def why_not_now(fight: Battle, fighter: Immortal, verb: Verb) -> str:
    if fight.rules.drawn:
        return DRAWN
    prompt = fight.prompt_of(fighter)
    if DECLARE in verb.answers or (prompt and prompt.reaction):
        return ""
    if defenses.policy(fight, fighter) == "ask":
        return f"No blow is waiting for {fighter.name}'s answer. You will be asked as each one comes."
    return f"{fighter.name}'s standing order answers each blow as it comes. To choose for yourself, type +defense ask."


def _offer(fight: Battle, fighter: Immortal, label: str, steps: str, target: str = "") -> list[Choice]:
    try:
        plan = read_plan(fight, fighter, steps)
    except Refused:
        return []
    detail = ""
    if blow := next((action for action in plan.actions if action.strikes and action.kind != "finish"), None):
        attack = total((*values.attack_terms(fight, fighter, blow), *fighter.mod_terms("attack")))
        detail = f"attack {attack}, damage {max(0, total(values.force_terms(fight, fighter, blow)))}"
    return [Choice(label, f"declare {steps}" if "," in steps else steps, target, detail=detail)]


def _declare_choices(fight: Battle, fighter: Immortal, only: Immortal | None) -> list[Choice]:
    targets = [only] if only else tactics.likeliest_targets(fight, fighter)[:MOST_TARGETS]
    weapons = tactics.usable_weapons(fight, fighter)
    usual = f"={weapons[0]}" if weapons and weapons[0] != values.in_hand(fight, fighter) else ""
    choices = []
    for target in targets:
        name = target.name
        choices += _offer(fight, fighter, f"Attack {name}", f"attack {name}{usual}", name)
        if values.posture(fight, fighter).charge:
            choices += _offer(fight, fighter, f"Charge {name}", f"charge {name}", name)
        if fight.distance(fighter, target) > REACH:
            choices.append(Choice(f"Close with {name}", f"move {name}", name))
    for name in [target.name for target in targets[:1]]:
        attack = f"attack {name}{usual}"
        choices += _offer(fight, fighter, f"Attack {name} twice", f"{attack}/times 2", name)
        choices += _offer(fight, fighter, f"Attack {name} with 1 power", f"{attack}/power 1", name)
        for weapon in weapons[1:]:
            choices += _offer(fight, fighter, f"Attack {name}: {weapon}", f"attack {name}={weapon}", name)
        for posture in fight.tables.postures:
            if posture != postures.coming(fighter).posture:
                choices += _offer(
                    fight, fighter, f"Attack {name}, next posture {posture}", f"{attack}, posture {posture}", name
                )
    return [*choices, Choice("Only defend", "done"), *[Choice("Agree to a draw", "draw")] * values.draw_offered(fight)]


def _defend_choices(fight: Battle, blow: Blow) -> list[Choice]:
    choices = [Choice("Best defense", "defend")]
    for guard in defenses.open_guards(fight, blow):
        command = f"{guard.link} {guard.means}".strip()
        if guard.link == PARRY and len(defenses.open_guards(fight, blow, [guard.link])) == 1:
            command = guard.link
        cost = f"takes {guard.cost} from the {fight.tables.called(guard.pool)} pool" if guard.cost else "free"
        choices.append(Choice(f"{capitalized(command)} at {guard.value}", command, detail=cost))
    return [*choices, Choice("No defense", "defend none")]


def choices(fight: Battle, prompt: Prompt, only: Immortal | None = None) -> list[Choice]:
    if prompt.kind == DECLARE:
        return _declare_choices(fight, fight.fighter(prompt.fighter), only)
    blow = fight.rules.blows[0]
    if prompt.kind == DEFEND:
        return _defend_choices(fight, blow)
    found = [Choice("Soften it only to stay up", "defend")]
    if amount := damage.rideable(fight, blow):
        found.append(Choice("Ride the blow", "ride", detail=f"{amount} less damage; empties the void pool"))
    if amount := damage.absorbable(fight, blow):
        found.append(Choice(f"Buy off {amount}", f"absorb {amount}", detail=f"{amount * ABSORB_PRICE} power"))
    return [*found, Choice("Take it", "done")]
