"""What can be asked of a fight. Each accepted intent is one step of the journal, and can be replayed."""

from random import Random
from typing import ClassVar, Literal

from msgspec import Struct

from world.core.errors import Refused, Unrecognized
from world.core.words import listed
from world.engine import marks, pace, phrasing, play, roster, upkeep
from world.engine.dice import RandomDice
from world.engine.fight import DRAWN, AnyFight, AnyFighter
from world.engine.orders import parse_order
from world.engine.state import Mod, Queued

Role = Literal["action", "follow", "note"]
"""Undo takes back the last action, with the answers that follow it and any notes made since."""

LONGEST_QUEUE = 6


class Intent(Struct, tag_field="do", tag=str.lower, omit_defaults=True):
    role: ClassVar[Role] = "action"

    def apply(self, fight: AnyFight) -> None:
        raise NotImplementedError

    def role_in(self, fight: AnyFight) -> Role:
        """Asked before it is applied."""
        return self.role

    def resolve(self, fight: AnyFight) -> bool:
        """Apply it with all that follows by itself. True if automatic play has more to do."""
        was_open = not fight.decided or fight.ruleset.is_midway(fight)
        self.apply(fight)
        play.refresh(fight)
        was_open = was_open or not fight.decided
        if fight.state.unopened and not fight.decided:
            upkeep.open_held_round(fight, len(fight.events))
        more = play.play_on(fight)
        if fight.decided and not more:
            upkeep.hold_empty_round(fight)
        if was_open and fight.begun and fight.decided and not fight.ruleset.is_midway(fight):
            _announce_victory(fight)
        return more


def _announce_victory(fight: AnyFight) -> None:
    standing = [fighter for fighter in fight.present if fight.ruleset.is_standing(fight, fighter)]
    who = "Nobody" if not standing else f"Only {standing[0].name}"
    if len(standing) > 1:
        who = f"Only one side ({standing[0].team})"
    result = f"{who} is left standing. Type +combat/stop to end the fight."
    fight.tell("decided", DRAWN if fight.ruleset.is_drawn(fight) else result)


def in_play(fight: AnyFight, fighter_id: int) -> AnyFighter:
    fighter = fight.fighter(fighter_id)
    if fighter.presence != "in":
        raise Refused(f"{fighter.name} is not in play. Type +combat to see who is.")
    return fighter


def _catch_mistyping(fight: AnyFight, fighter: AnyFighter, command: str) -> None:
    """Try an attack on a throwaway copy, so that a wrong name is refused now and not minutes later."""
    order = parse_order(command)
    if play.verb_named(fight, order.verb).name != "attack":
        return
    scratch = fight.copy(RandomDice(Random(0)))
    scratch.quiet = True
    try:
        order, _ = phrasing.for_the_rules(fight, fighter, "attack", order._replace(verb="attack"))
        fight.ruleset.rehearse(scratch, scratch.fighter(fighter.id), order)
    except Unrecognized:
        raise
    except Refused:
        pass


def _enqueue(fight: AnyFight, fighter: AnyFighter, command: str, *, ends_turn: bool = False) -> str:
    order = parse_order(command)
    verb = play.verb_named(fight, order.verb)
    if verb.needs_referee:
        raise Refused(f"{verb.name} needs the referee's consent, so it cannot be queued. Type it by itself.")
    if len(fighter.queue) >= LONGEST_QUEUE:
        raise Refused(f"A queue holds {LONGEST_QUEUE} commands. Type +combat/cancel to empty it.")
    if verb.targeted and order.head and not (verb.name == "use" and not order.choice):
        # The whole name is kept, so that whoever joins or leaves meanwhile cannot change its meaning.
        aim = (verb.name in ("move", "use") and marks.meant(fight, order.head)) or fight.find(order.head, fighter)
        command = f"{order.verb} {order.args.replace(order.head, aim.name, 1)}"
    fighter.queue.append(Queued(command, ends_turn))
    return command


def _notify(fight: AnyFight, fighters: list[AnyFighter], notice: str) -> None:
    """Tell those who play these fighters. If any is hidden, only the referee may read the names."""
    if any(fighter.presence == "hidden" for fighter in fighters):
        fight.tell("notice", referee=notice)
    else:
        fight.tell("notice", private={fighter.id: notice for fighter in fighters})


class Act(Intent):
    """One fighter's command. `by` names a referee who gives it for a player."""

    fighter: int
    command: str
    by: str = ""

    def role_in(self, fight: AnyFight) -> Role:
        prompt = fight.prompt_of(fight.fighter(self.fighter))
        verb = fight.ruleset.verbs_by_name.get(parse_order(self.command).verb)
        return "follow" if prompt and prompt.reaction and verb and verb.answers else "action"

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighter(self.fighter)
        if fighter.presence == "hidden":
            roster.reveal(fight, fighter)
        if self.by:
            fight.tell("ruling", f"{self.by} acts for {fighter.name}.")
        fighter.away = fighter.away and bool(self.by)
        try:
            play.give(fight, in_play(fight, self.fighter), self.command)
        except Refused as refusal:
            raise type(refusal)(phrasing.with_foe(fight, fighter, str(refusal))) from None


class Direct(Intent):
    """One command for several fighters: each gives it when their turn comes, and then ends that turn."""

    fighters: list[int]
    command: str
    by: str

    def apply(self, fight: AnyFight) -> None:
        able = [f for f in map(fight.fighter, self.fighters) if fight.ruleset.is_standing(fight, f)]
        if not able:
            raise Refused("None of them can act. Type +combat to see who stands.")
        if hidden := [fighter for fighter in able if fighter.presence == "hidden"]:
            roster.reveal(fight, *hidden)
        if players := [fighter.name for fighter in able if not fighter.npc]:
            fight.tell("ruling", f"{self.by} acts for {listed(players)}.")
        verb = play.verb_named(fight, parse_order(self.command).verb)
        reacting = [f for f in able if (p := fight.prompt_of(f)) and p.reaction and p.kind in verb.answers]
        if reacting or not verb.needs_prompt(begun=fight.begun):
            for fighter in reacting or able:
                play.give(fight, fighter, self.command)
            return
        _catch_mistyping(fight, able[0], self.command)
        for fighter in able:
            fighter.queue = []
            _enqueue(fight, fighter, self.command, ends_turn=True)
        notice = f"{listed((fighter.name for fighter in able), limit=8)} will {self.command}, each in turn."
        _notify(fight, able, notice)
        for fighter in able:
            # Whoever is up goes now, so that a mistyped command is refused and not queued.
            if (prompt := fight.prompt_of(fighter)) and not prompt.reaction:
                play.give(fight, fighter, fighter.queue.pop().command)
                fighter.ending = prompt.key
                return


class Queue(Intent):
    """Declare early. With no command, empty the queue."""

    role = "note"
    fighter: int
    command: str = ""

    def apply(self, fight: AnyFight) -> None:
        fighter = in_play(fight, self.fighter)
        if self.command:
            play.require_standing(fight, fighter)
            if not fighter.queue:
                _catch_mistyping(fight, fighter, self.command)
            queued = _enqueue(fight, fighter, self.command)
            notice = f"Queued for {fighter.name}'s turn: {queued}. Type +combat/cancel to withdraw it."
        else:
            fighter.queue, fighter.blanket, notice = [], "", f"{fighter.name} has nothing declared now."
        _notify(fight, [fighter], notice)


class Blanket(Intent):
    """One answer for every attack until the fighter's next turn."""

    role = "note"
    fighter: int
    command: str

    def apply(self, fight: AnyFight) -> None:
        fighter = in_play(fight, self.fighter)
        play.require_standing(fight, fighter)
        notice = f"{fighter.name} answers every attack with '{self.command}' until their next turn."
        _notify(fight, [fighter], notice)
        if (prompt := fight.prompt_of(fighter)) and prompt.reaction:
            play.give(fight, fighter, self.command)
        fighter.blanket = self.command


class Orders(Intent):
    """Standing orders. `by` names whoever sets them for others."""

    role = "note"
    fighters: list[int]
    orders: dict[str, str]
    by: str = ""

    @staticmethod
    def wording(orders: dict[str, str]) -> str:
        return ", ".join(f"{name} {value}" for name, value in orders.items())

    def apply(self, fight: AnyFight) -> None:
        fighters = [fight.fighter(fighter_id) for fighter_id in self.fighters]
        for fighter in fighters:
            fighter.orders = fighter.orders | self.orders
            fighter.blanket = ""
        if self.by and (players := [fighter.name for fighter in fighters if not fighter.npc]):
            fight.tell("ruling", f"{self.by} sets standing orders for {listed(players)}.")
        notice = f"Standing orders for {listed((f.name for f in fighters), limit=8)}: {self.wording(self.orders)}."
        _notify(fight, fighters, notice)


class Skip(Intent):
    """Give these prompts their default answers. With no `by`, their time ran out. An NPC that only waits goes on."""

    prompts: list[int]
    by: str = ""

    def role_in(self, fight: AnyFight) -> Role:
        return "follow" if all(p.reaction for p in fight.state.prompts if p.id in self.prompts) else "action"

    def apply(self, fight: AnyFight) -> None:
        if not any(prompt.id in self.prompts for prompt in fight.state.prompts):
            raise Refused("That has already been answered. Type +combat to see where the fight stands.")
        wanted, last_move = set(self.prompts), fight.move + play.most_moves(fight)
        for waiting in [prompt for prompt in pace.held(fight) if prompt.id in wanted]:
            pace.release(fight, waiting)
            wanted.remove(waiting.id)
        while prompt := next((prompt for prompt in fight.state.prompts if prompt.id in wanted), None):
            wanted.remove(prompt.id)
            fighter = fight.fighter(prompt.fighter)
            why = f"{self.by} skips {fighter.name}" if self.by else f"No answer came from {fighter.name}"
            fight.tell("ruling", f"{why}: {'the best choice is made' if prompt.reaction else 'the turn passes'}.")
            if prompt.reaction or fight.move < last_move:  # The rest of a crowd passes as play goes on.
                play.answer_by_default(fight, prompt)
            if not prompt.reaction and (again := fight.prompt_of(fighter)) and again.key == prompt.key:
                fighter.ending = prompt.key


class Next(Intent):
    """Let the automatic NPCs that are waiting go on."""

    def apply(self, fight: AnyFight) -> None:
        waiting = pace.held(fight)
        if not waiting:
            raise Refused("No automatic NPC is waiting. Type +combat to see whose move it is.")
        pace.release(fight, waiting[0])


class Continue(Intent):
    """Nothing but the automatic play that an earlier step left undone."""

    role = "follow"

    def apply(self, fight: AnyFight) -> None:
        pass


class Amendment(Struct):
    move: int
    fighter: int
    mod: Mod


class Amend(Intent):
    """An earlier intent again, with modifiers that hold for one of its moves each."""

    original: str
    """As JSON."""
    amendments: list[Amendment]

    def replay(self, fight: AnyFight, original: Intent) -> bool:
        in_force: list[Amendment] = []

        def lift() -> None:
            while in_force:
                amendment = in_force.pop()
                fight.fighter(amendment.fighter).mods.remove(amendment.mod)

        def switch() -> None:
            lift()
            in_force.extend(
                a for a in self.amendments if a.move == fight.move and a.fighter < len(fight.state.fighters)
            )
            for amendment in in_force:
                fight.fighter(amendment.fighter).mods.append(amendment.mod)

        switch()
        fight.before_move = switch
        more = original.resolve(fight)
        fight.before_move = None
        lift()
        return more
