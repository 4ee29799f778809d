"""From arrival to approval, and growing afterwards."""

from commands.sheets.base import SheetCommand
from commands.sheets.wounds import LONGEST_REASON
from world.core.errors import Refused
from world.core.leaves import leaf_of, page_number
from world.core.matching import number
from world.core.online import company
from world.core.page import Block, Fields, Heading, Page, Table, Text
from world.core.person import Person
from world.core.words import capitalized, listed
from world.engine.naming import checked_reason
from world.fights import characters
from world.people import finding
from world.present import sheets
from world.present.addresses import web_address
from world.sheets import arrival, experience

LARGEST_AWARD = 999_999


class CmdApplication(SheetCommand):
    """See what is left to do before staff can approve your character.

    Usage: +app[/<ruleset>]

    Example: +app
    """

    key = "+app"
    aliases = ("+chargen", "+todo")

    def run(self) -> None:
        self.require_no_args()
        tasks = arrival.tasks(self.caller, self.ruleset)
        rows = [(task.name, "done" if task.done else "to do", task.advice) for task in tasks]
        advice = f"You can also do it all in a form, at {web_address(f'/build/{self.ruleset.key}/')}"
        advice = "Nothing is left for you to do." if tasks[-1].done else advice
        self.show(Page(f"{self.caller.key}: getting approved", [Table(("Step", "", "Notes"), rows), Text(advice)]))


class CmdExperience(SheetCommand):
    """See your experience, and spend it. Staff award it.

    Usage: +xp [<name>][=<page>]
           +xp/costs[/<ruleset>]
           +xp/spend[/<ruleset>] <figure>
           +xp/award <names>=<amount>[/<reason>]

    Spending raises one figure by one step, between fights, on an approved sheet too. While you are wounded, you cannot
    buy what would raise your health. Staff take any entry back with +ledger/reverse.

    Example: +xp
    Example: +xp/costs
    Example: +xp/award Ann,Bob=20/the siege
    Example: +xp/spend kung fu
    """

    key = "+xp"
    aliases = ("+experience",)
    switches_allowed = ("costs", "spend", "award")

    def run(self) -> None:
        getattr(self, f"_{self.action or 'show'}")()

    def _show(self) -> None:
        character = self.character(self.lhs)
        characters.require_own(self.person, character.id)
        leaf = leaf_of(experience.entries(character.id), page_number(self.rhs))
        advice = (
            f"{character.key} has {experience.balance(character.id)} experience. Type +xp/costs to see what it buys."
        )
        advice += leaf.onward(f"+xp {character.key}={{}}")
        self.show(sheets.ledger_page(f"{character.key}: experience", leaf.rows[::-1], advice))

    def _costs(self) -> None:
        self.require_no_args()
        offers = experience.offers(self.caller.profile(self.ruleset))
        blocks: list[Block] = []
        for kind in dict.fromkeys(offer.blank.kind for offer in offers):
            pairs = [
                (f"{each.blank.name} to {each.value}", f"{each.cost} XP") for each in offers if each.blank.kind == kind
            ]
            blocks += [Heading(capitalized(kind)), Fields(pairs)]
        switch = f"/{self.ruleset.key}" * self.names_ruleset
        advice = Text(
            f"You have {experience.balance(self.caller.id)} experience. Type +xp/spend{switch} <name> to buy one."
        )
        self.show(Page(f"Experience costs: {self.ruleset.key}", [*blocks, advice]))

    def _spend(self) -> None:
        _, own = self.to_change("", "spend experience")
        offer = experience.spend(own, self.args)
        left = experience.balance(self.caller.id)
        self.reply(f"{offer.blank.name} is now {offer.value}, for {offer.cost} experience. You have {left} left.")
        self.caller.send_vitals()

    def _award(self) -> None:
        self.require_staff()
        if not (self.lhs and self.rhs):
            raise Refused("Type +xp/award <names>=<amount>/<reason>.")
        typed, _, reason = self.rhs.partition("/")
        amount = number(typed, "An award", -LARGEST_AWARD, LARGEST_AWARD)
        people = list(map(Person.of, finding.players(self.caller, self.lhs, company(self.place))))
        experience.award(self.person, people, amount, checked_reason(reason, LONGEST_REASON))
        totals = listed(f"{person.name} has {experience.balance(person.id)}" for person in people)
        self.reply(f"That is awarded: {totals}.")
