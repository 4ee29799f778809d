"""What a fight on the clock stores, and the plainest questions about it."""

from typing import Literal

from msgspec import Struct

from world.engine.events import Term
from world.engine.fight import Fight
from world.engine.parts import Deed, Kind
from world.engine.state import Fighter
from world.rulesets.jiffy import anatomy
from world.rulesets.jiffy.anatomy import Vitals
from world.rulesets.jiffy.sheet import Sheet
from world.rulesets.jiffy.tables import Race, Tables, Weapon

ACT = "act"
DEFEND = "defend"
IDLE = ("guard", "wait")
SECRET = ("shoot", "parry", *IDLE)
"""Actions that nobody can see under way."""
LONGEST_STREAK = 10
"""Attacks in a row that one order or a standing order may make before the player is asked again."""


class Action(Struct, omit_defaults=True):
    kind: Literal["strike", "shoot", "parry", "guard", "wait", "move", "draw", "stand", "bind", "act"]
    given: int
    """The jiffy of its order. It stays sealed until the clock moves on."""
    start: int
    end: int
    target: int | None = None
    weapon: str = ""
    aim: str = ""
    """A hit location, or DISARM."""
    place: int = 0
    """Where a move with no target ends."""
    blow: int = 0
    """The blow that it delivers or parries."""
    text: str = ""
    follow_on: bool = False
    jarred: bool = False
    """Damage has held it up, so a parry earns no follow-on."""
    deed: Deed | None = None


class Blow(Struct, omit_defaults=True):
    """An evident attack: a melee blow under way, or a missile in the air. All but `aim` and `parry` is public."""

    id: int
    attacker: int
    target: int
    weapon: str
    begins: int
    lands: int
    aim: str = ""
    steps: int = 0
    """Full range steps at launch."""
    wounds: int = 0
    """The shooter's wound penalty at launch."""
    parry: Literal["", "declined", "failed", "passed"] = ""


class Opening(Struct, frozen=True):
    """A parry just finished, and so a chance to follow on."""

    at: int
    weapon: str
    foe: int


class Attack(Struct, frozen=True, omit_defaults=True):
    target: int
    weapon: str
    aim: str = ""
    times: int = 0
    """How many were ordered, or 0 to leave that to standing orders."""


class Body(Struct, omit_defaults=True):
    vitals: Vitals = Vitals()
    weapon: str = ""
    armor: str = ""
    start: int | None = None
    free: int = 0
    """Nothing new starts before this jiffy. Only public causes move it: a start time, or the wait after damage."""
    action: Action | None = None
    opening: Opening | None = None
    last: Attack | None = None
    streak: int = 0
    """Attacks in a row since the player last chose. A wound sets it to the most, so that they are asked."""
    dropped: dict[str, int] = {}
    """Where this fighter's fallen weapons lie."""
    down: str = ""
    prone: bool = False
    held: bool = False
    """Ruled unable to move."""
    ambushed: bool = False
    acted: bool = False
    left: int = 0
    """The jiffy in which it left the fight."""


class Clock(Struct, omit_defaults=True):
    now: int = 0
    """Its blows have landed, and its orders are being taken."""
    blows: list[Blow] = []
    last_blow: int = 0


Bout = Fight[Tables, Sheet, Body, Clock]
Person = Fighter[Body]


def race_of(fight: Bout, fighter: Person) -> Race:
    return fight.sheets[fighter.sheet].build(fight.tables)


def wound_penalty(fight: Bout, fighter: Person) -> int:
    return anatomy.penalty(race_of(fight, fighter), fighter.body.vitals)


def skill_terms(
    fight: Bout, fighter: Person, skill: str, wounds: int | None = None, kind: Kind = "rolls"
) -> list[Term]:
    """What every check of this fighter's starts from."""
    wounds = wound_penalty(fight, fighter) if wounds is None else wounds
    terms = [fight.sheet(fighter).term(skill, fight.tables)]
    if wounds:
        terms.append(Term("wounds", wounds, "wounds"))
    return terms + fighter.mod_terms(kind)


def _has_limbs_for(race: Race, body: Body, weapon: Weapon) -> bool:
    if weapon.limb == "leg" and body.prone:
        return False
    return len(anatomy.working(race, body.vitals, weapon.limb or "arm")) >= weapon.hands


def can_use(fight: Bout, fighter: Person, weapon: Weapon) -> bool:
    return _has_limbs_for(race_of(fight, fighter), fighter.body, weapon)


def at_hand(fight: Bout, fighter: Person) -> list[str]:
    """The weapons that need no drawing, the wielded one first."""
    body, race = fighter.body, race_of(fight, fighter)
    own = [name for name, weapon in fight.tables.limb_weapons.items() if _has_limbs_for(race, body, weapon)]
    return [body.weapon, *own] if body.weapon else own


def evident_action(fight: Bout, fighter: Person) -> Action | None:
    action = fighter.body.action
    return action if action and action.given < fight.rules.now and action.kind not in SECRET else None


def seen_free(fight: Bout, fighter: Person) -> int:
    """The soonest that the fighter can start something, as far as others can tell."""
    action = evident_action(fight, fighter)
    return max(fight.rules.now, fighter.body.free, action.end if action else 0)


def opening_of(fight: Bout, fighter: Person) -> Opening | None:
    opening = fighter.body.opening
    return opening if opening and opening.at == fight.rules.now else None


def blow_by_id(fight: Bout, blow_id: int) -> Blow | None:
    return next((blow for blow in fight.rules.blows if blow.id == blow_id), None)


def stop_action(fight: Bout, fighter: Person) -> None:
    """End an action unfinished, and with it any blow that it was delivering."""
    action, fighter.body.action = fighter.body.action, None
    if action and action.kind == "strike":
        fight.rules.blows = [blow for blow in fight.rules.blows if blow.id != action.blow]
