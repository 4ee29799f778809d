"""What a new game holds: four rooms and the Staff channel. Built once, on the first start."""

from django.conf import settings
from evennia.accounts.models import AccountDB
from evennia.objects.models import ObjectDB
from evennia.utils.create import create_channel, create_object

from world.channels.service import STAFF_CHANNEL
from world.sheets import library
from world.sheets.examples import localized

START_NAME = "The Gatehouse"
FIRST_FIGHT = (
    "%b%bFor a fight that leaves no wounds, type %xh+combat/start mock%xn, then %xh+combat/join%xn.%r"
    "%b%bAlone? Then type %xh+combat/add ruffian%xn for someone to fight.%r"
    "%b%bAfterwards, for a ready-made character, type %xh+sheet/template hero%xn.%r"
)
_DEADLY_FIRST_FIGHT = (
    "%b%bTo fight, type %xh+combat/start%xn, then %xh+combat/join%xn.%r"
    "%b%bAlone? Then type %xh+combat/add thug%xn for someone to fight.%r"
)
"""As games made by earlier releases have it."""
START_DESCRIPTION = (
    "Lamplight fills a stone arch where three roads meet. Travelers have worn the flagstones smooth, and duelists "
    "have notched every beam. A notice is nailed to the gate:%r%r"
    "%b%bTo talk, type %xhsay Hello%xn or %xh:waves.%xn To see who is on, type %xh+who%xn.%r"
    "%b%bTo see what you can do in a fight, type %xh+sheet%xn.%r"
    f"{FIRST_FIGHT}"
    "%b%bTo go somewhere, type the name of an exit. For the rest, type %xh+help%xn."
)
# Name, the exit that leads there, description.
OUTER_ROOMS = (
    (
        "The Practice Yard",
        "Yard",
        "Raked sand lies between four whitewashed walls. Blunt swords hang in a rack beside a straw dummy that has "
        "lost its head more than once. A slate by the water barrel reads: To spar and keep no wounds, type "
        "%xh+combat/start mock%xn.",
    ),
    (
        "The Broken Lantern",
        "Tavern",
        "A low room smells of peat smoke and spilled cider. No two chairs match, and every one has been mended. The "
        "booths at the back are deep enough for a long story. Chalked over the hearth: To keep a log of your tale, "
        "type %xh+scene/start%xn and a title.",
    ),
    (
        "The Old Cemetery",
        "Cemetery",
        "Headstones lean together in the wet grass, their names long gone under moss. Fog pools around a crypt whose "
        "door has been forced from the inside. It is a good forty paces from the gate to the yew at the far wall, "
        "with plenty to hide behind on the way.",
    ),
)


def at_initial_setup() -> None:
    start = ObjectDB.objects.get_id(settings.START_LOCATION)
    start.key = START_NAME
    start.db.desc = localized(START_DESCRIPTION, library.default_ruleset())
    for name, way_in, description in OUTER_ROOMS:
        room = create_object(settings.BASE_ROOM_TYPECLASS, name, nohome=True, attributes=[("desc", description)])
        _open_exit(way_in, start, room)
        _open_exit("Out", room, start)

    staff = create_channel(STAFF_CHANNEL, desc="For staff only", locks="listen:perm(Builder);send:perm(Builder)")
    for owner in AccountDB.objects.filter(is_superuser=True):
        staff.connect(owner)
        for character in owner.characters:
            # Rank belongs to the account. With none on the character, @quell shows the game as a player sees it.
            character.permissions.remove("Developer")
            character.permissions.add("Player")
            # Like anyone who is not connected, it is nowhere until it logs in.
            character.db.prelogout_location = start
            character.location = None
            character.db.desc = "The keeper of this place, with a ring of keys to every door in it."


def mend_notice() -> None:
    """Only where the shipped lines still stand word for word."""
    start, ruleset = ObjectDB.objects.get_id(settings.START_LOCATION), library.default_ruleset()
    deadly, described = localized(_DEADLY_FIRST_FIGHT, ruleset), start.db.desc if start else None
    if isinstance(described, str) and deadly in described:
        start.db.desc = described.replace(deadly, localized(FIRST_FIGHT, ruleset))


def _open_exit(name: str, source: ObjectDB, destination: ObjectDB) -> None:
    create_object(settings.BASE_EXIT_TYPECLASS, name, source, aliases=[name[0].lower()], destination=destination)
