"""Every ruleset's verbs as commands, and standing orders."""

from collections.abc import Mapping, Sequence
from typing import Any

from commands.fights import acting
from commands.fights.base import FightCommand
from typeclasses.tracker import publish, tracker_of
from world.core.online import company, place_of
from world.core.page import Page, Table, Text
from world.core.words import listed
from world.engine.intents import Orders
from world.engine.orders import Verb, parse_order, read_standing_orders
from world.engine.ruleset import AnyRuleset
from world.engine.vocabulary import reworded, with_own_entries
from world.fights import characters, service
from world.fights.acting import LEAVING
from world.people import finding
from world.sheets import editing, library

OWN_COMMANDS = ("wield", "wear")
"""Verbs that also work on the sheet, and so have commands of their own."""
_LEAVING_HELP = {
    "flee": "Run from the fight, once any attack already made on you is resolved.",
    "yield": "Give up and drop out of the fight, once any attack already made on you is resolved.",
}


def verbs_called(name: str) -> dict[str, Verb]:
    """By ruleset, the game's default first."""
    rulesets = {library.default_ruleset().key: library.default_ruleset(), **library.rulesets(), **library.installed()}
    return {key: ruleset.verbs_by_name[name] for key, ruleset in rulesets.items() if name in ruleset.verbs_by_name}


def verb_help(name: str, key: str = "") -> str:
    """As one ruleset has it, if it does. With no ruleset named, it needs no tables, and so no database."""
    found = verbs_called(name)
    if not found:
        return f"{_LEAVING_HELP[name]}\n\nUsage: {name}\n\nYour wounds go with you.\n\nExample: {name}"
    shown = key if key in found else next(iter(found))
    verb, tables = found[shown], library.tables(library.installed()[shown]) if key else None
    example = with_own_entries(verb.example, tables) if tables else verb.example
    summary, _, rest = (reworded(verb.help, tables) if tables else verb.help).partition(". ")
    others = [other for other in found if other != shown and other in library.rulesets()]
    scope = f"This is how the {shown} rules have it." + (f" It is also in {listed(others)}." if others else "")
    usage = verb.usage.replace("\n", "\n       ")
    prose = f"{rest} {scope}".strip()
    return f"{summary.rstrip('.')}.\n\nUsage: {usage}\n\n{prose}\n\nExample: {example}"


def run_verb(command: FightCommand, name: str) -> None:
    typed = f"{name} {command.args}".strip()
    tracker = tracker_of(command.place)
    if tracker and (fighter := tracker.live.fighter_of(command.caller.id)):
        acting.give(command, [fighter], typed)
    elif name in LEAVING:
        acting.leave(command, LEAVING[name])
    elif usable := {
        key: verb for key, verb in verbs_called(name).items() if verb.outside and key in library.rulesets()
    }:
        _between_fights(command, usable, typed)
    else:
        acting.give(command, [command.own_fighter], typed)


def _between_fights(command: FightCommand, verbs: dict[str, Verb], typed: str) -> None:
    order, caller, patient = parse_order(typed), command.caller, command.caller
    if order.head and (order.choice or any(verb.targeted for verb in verbs.values())):
        if not finding.means_oneself(caller, order.head):
            patient = finding.among(caller, order.head, [*company(command.room)], "person here", "Type look.")
        order = order._replace(head=patient.key)
    people = list(dict.fromkeys([caller, patient]))
    characters.aid(people, verbs, order, caller.ruleset_here().key)


class VerbCommand(FightCommand):
    help_category = "fight actions"
    verb: str

    def run(self) -> None:
        run_verb(self, self.verb)

    def means_own_fight(self) -> bool:
        return True

    def help_for(self, topic: str, caller: Any) -> str:
        return verb_help(self.verb, caller.ruleset_here().key)

    def is_offered_under(self, ruleset: AnyRuleset) -> bool:
        return is_offered(self.verb, ruleset)

    def is_listed_under(self, ruleset: AnyRuleset) -> bool:
        return self.verb in _LEAVING_HELP or self.verb in ruleset.verbs_by_name

    def claims(self, caller: Any) -> bool:
        """Whether a name that another command also has means this one just now."""
        tracker = tracker_of(place_of(caller))
        fighter = tracker.live.fighter_of(caller.id) if tracker else None
        if not (tracker and fighter and (verb := tracker.live.ruleset.verbs_by_name.get(self.verb))):
            return False
        prompt = tracker.live.fight.prompt_of(fighter)
        return not verb.answers or bool(prompt and prompt.kind in verb.answers)


def is_offered(name: str, ruleset_here: AnyRuleset) -> bool:
    """Rules that the game has put away keep their verbs, for stored fights, but help does not speak of them."""
    rulesets = [*library.rulesets().values(), ruleset_here]
    return name in _LEAVING_HELP or any(name in ruleset.verbs_by_name for ruleset in rulesets)


def verb_names(rulesets: Mapping[str, AnyRuleset]) -> list[str]:
    names = {name for ruleset in rulesets.values() for name in ruleset.verbs_by_name}
    return sorted(names | set(_LEAVING_HELP))


def verb_commands() -> list[type]:
    """One command for each name. Were they aliases of one, an exit that shared any name would displace them all."""
    return [
        type(
            f"Cmd{name.title()}",
            (VerbCommand,),
            {
                "key": name,
                "verb": name,
                "sure_name": f"+combat/{name}",
                "description": f"a verb of the {listed(verbs_called(name))} rules",
                "aliases": (f"+{name}",),
                "__doc__": verb_help(name),
                "__module__": __name__,
            },
        )
        for name in verb_names(library.installed())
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

    def switch_names(self) -> Sequence[str]:
        return list(library.rulesets())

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
