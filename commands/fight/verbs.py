"""Every ruleset's verbs as commands, and standing orders."""

from typing import Any

from commands.fight import acting
from commands.fight.base import FightCommand
from commands.people import finding
from typeclasses.tracker import audience, publish, tracker_of
from world.engine.events import Event, Viewer, seen_by
from world.engine.intents import Orders
from world.engine.orders import Verb, parse_order, read_standing_orders
from world.engine.page import Page, Table, Text
from world.engine.view import FULL_HEALTH
from world.engine.words import listed
from world.fights import seats, service
from world.present.fight.broadcast import notify
from world.sheets import editing, ledger, library
from world.sheets.profiles import Person

OWN_COMMANDS = ("wield", "wear")
"""Verbs that also work on the sheet, and so have commands of their own."""
_LEAVING_HELP = {
    "flee": "Run from the fight, once any attack already made on you is resolved.",
    "yield": "Give up and drop out of the fight, once any attack already made on you is resolved.",
}


def verbs_called(name: str) -> dict[str, Verb]:
    """By ruleset, the game's default first."""
    rulesets = {library.default_ruleset().key: library.default_ruleset(), **library.rulesets()}
    return {key: ruleset.verbs_by_name[name] for key, ruleset in rulesets.items() if name in ruleset.verbs_by_name}


def verb_help(name: str, key: str = "") -> str:
    """As one ruleset has it, if it does."""
    found = verbs_called(name)
    if not found:
        return f"{_LEAVING_HELP[name]}\n\nUsage: {name}\n\nYour wounds go with you.\n\nExample: {name}"
    key = key if key in found else next(iter(found))
    verb = found[key]
    summary, _, rest = verb.help.partition(". ")
    others = [other for other in found if other != key]
    scope = f"This is how the {key} rules have it." + (f" It is also in {listed(others)}." if others else "")
    usage = verb.usage.replace("\n", "\n       ")
    prose = f"{rest} {scope}".strip()
    return f"{summary.rstrip('.')}.\n\nUsage: {usage}\n\n{prose}\n\nExample: {verb.example}"


def run_verb(command: FightCommand, name: str) -> None:
    typed = f"{name} {command.args}".strip()
    tracker = tracker_of(command.caller.location)
    if tracker and (fighter := tracker.live.fighter_of(command.caller.id)):
        acting.give(command, [fighter], typed)
    elif name in acting.LEAVING:
        acting.leave(command, acting.LEAVING[name])
    elif usable := {key: verb for key, verb in verbs_called(name).items() if verb.outside}:
        _between_fights(command, usable, typed)
    else:
        acting.give(command, [command.own_fighter], typed)


def _ruleset_of_wounds(patient: Any, keys: list[str], here: str) -> str:
    """Each ruleset keeps its own wounds, so aid goes by one under which the patient has some."""
    rulesets = library.rulesets()
    return min(keys, key=lambda key: (patient.profile(rulesets[key]).health.level == FULL_HEALTH, key != here))


def _between_fights(command: FightCommand, verbs: dict[str, Verb], typed: str) -> None:
    order, caller, patient = parse_order(typed), command.caller, command.caller
    if order.head and (order.choice or any(verb.targeted for verb in verbs.values())):
        if not finding.means_oneself(caller, order.head):
            patient = finding.among(caller, order.head, [*audience(command.room)], "person here", "Type look.")
        order = order._replace(head=patient.key)
    people = list(dict.fromkeys([caller, patient]))
    for each in people:
        seats.require_free(Person.of(each), command.person, "do that outside it")
    key = _ruleset_of_wounds(patient, list(verbs), caller.ruleset_here().key)
    verb = verbs[key]
    events = ledger.between_fights(
        library.rulesets()[key],
        [Person.of(each) for each in people],
        lambda fight: verb.act(fight, fight.fighter(0), order),
        caller.key,
        verb.name,
    )
    tell_room(command.room, people, events)


def tell_room(room: Any, people: list[Any], events: list[Event]) -> None:
    """Of something done between fights. `people` are in the order of the events' fighters."""
    for listener in dict.fromkeys([*audience(room), *people]):
        own = frozenset(place for place, each in enumerate(people) if each == listener)
        if text := "\n".join(seen.line for seen in seen_by(Viewer(own), events)):
            notify([listener], text)
    for each in people:
        each.send_vitals()


class VerbCommand(FightCommand):
    help_category = "fight actions"

    def run(self) -> None:
        run_verb(self, self.key)

    def help_for(self, topic: str, caller: Any) -> str:
        return verb_help(self.key, caller.ruleset_here().key)


def verb_names() -> list[str]:
    names = {name for ruleset in library.rulesets().values() for name in ruleset.verbs_by_name}
    return sorted(names | set(_LEAVING_HELP))


def verb_commands() -> list[type]:
    """One command for each name. Were they aliases of one, an exit that shared any name would displace them all."""
    return [
        type(
            f"Cmd{name.title()}",
            (VerbCommand,),
            {
                "key": name,
                "aliases": (f"+{name}",),
                "__doc__": verb_help(name),
                "__module__": __name__,
            },
        )
        for name in verb_names()
        if name not in OWN_COMMANDS
    ]


class CmdDefense(FightCommand):
    """Set standing orders, so that you are not asked the same thing over and over.

    Usage: +defense[/<ruleset>] [<order> ...]

    ask prompts you at each attack, and best takes your best defense without asking. Alone, +defense shows every order
    that the rules have. Orders can be set at any time, and are kept from fight to fight. Unless you name a ruleset, a
    defense order holds under every one that has it.

    Example: +defense best
    Example: +defense ask
    """

    key = "+defense"
    aliases = ("+defence", "defense", "defence", "+orders")
    switches_allowed = tuple(library.rulesets())

    def run(self) -> None:
        ruleset = library.rulesets()[self.switch] if self.switch else self.caller.ruleset_here()
        if not self.args:
            kept = ruleset.default_orders | self.caller.profile(ruleset).row.orders
            rows = [(order.name, kept[order.name], order.accepts, order.help) for order in ruleset.standing_orders]
            advice = Text("Type +defense <choice> for the first, or +defense <order> <choice> for any.")
            self.show(Page(f"Standing orders: {ruleset.key}", [Table(("Order", "Now", "Choices", ""), rows), advice]))
            return
        orders, seat = read_standing_orders(ruleset.standing_orders, self.args), self.caller.seated()
        others = editing.keep_orders(self.person, ruleset, orders, share=not self.switch)
        if seat and seat.live.ruleset is ruleset:
            publish(seat.live, service.take(seat.live, self.person, Orders([seat.fighter.id], orders)), self.caller)
        else:
            self.reply(f"Standing orders: {Orders.wording(orders)}.")
        if others:
            self.reply(
                f"Defense {orders['defense']} also holds under the {listed(others)} rules. "
                f"To set one alone, name it: +defense/{others[0]} <order>"
            )
