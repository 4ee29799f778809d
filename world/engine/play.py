"""Giving orders, keeping prompts in step with the rules, and answering for those who need not be asked."""

from world.core.errors import Refused
from world.core.words import listed, quoted, with_article
from world.engine import effects, pace, phrasing, returning, tactics, upkeep
from world.engine.fight import DECLARED, AnyFight, AnyFighter
from world.engine.orders import Order, Verb, parse_order
from world.engine.state import Prompt

MOST_MOVES = 60
"""Automatic answers in one step. A longer run goes on in later steps, so that nobody else waits on it."""
_MOST_WORK = 3000
"""Moves times fighters, since each move looks over all of them."""
MIDWAY = "The round is still being played out. You will be asked in a moment."
REACTIONS = frozenset({"defend", "dodge", "parry"})
"""The verbs that, in most rulesets, answer an attack."""


def most_moves(fight: AnyFight) -> int:
    return min(MOST_MOVES, _MOST_WORK // max(len(fight.present), 1))


def verb_named(fight: AnyFight, name: str) -> Verb:
    verb = fight.ruleset.verbs_by_name.get(name)
    if verb is None:
        raise Refused(
            f"The {fight.ruleset.key} rules have no {quoted(name)}. Type +combat/actions to see what you can do."
        )
    return verb


def waiting_on(fight: AnyFight) -> list[str]:
    return [fight.fighter(prompt.fighter).name for prompt in fight.state.prompts]


def loses_turn(fight: AnyFight, fighter: AnyFighter) -> bool:
    return fighter.stunned and fight.ruleset.is_standing(fight, fighter)


def _fallen(fight: AnyFight, fighter: AnyFighter) -> Refused:
    words = fight.ruleset.health(fight, fighter).words
    return Refused(f"{fighter.name} is {words} and cannot act. You can still pose, or type +combat/leave.")


def require_standing(fight: AnyFight, fighter: AnyFighter) -> None:
    if not fight.ruleset.is_standing(fight, fighter):
        raise _fallen(fight, fighter)


def not_now(fight: AnyFight, fighter: AnyFighter, command: str) -> Refused:
    prompt, standing = fight.prompt_of(fighter), fight.ruleset.is_standing(fight, fighter)
    if standing and (rule := fight.ruleset.why_not_now(fight, fighter, command)):
        return Refused(rule)
    if prompt:
        return Refused(f"Not now. {fighter.name}: {fight.ruleset.question(fight, prompt)}")
    if not standing:
        return _fallen(fight, fighter)
    if fight.ruleset.is_midway(fight):
        return Refused(MIDWAY)
    if not fight.state.prompts:
        return Refused("A fight needs two fighters. Someone else can type +combat/join, or +combat/add can add an NPC.")
    paced = pace.holds_all(fight)
    waiting = f"the fight is waiting for {'+combat/next' if paced else listed(waiting_on(fight), limit=6)}"
    later = f"+combat/as {fighter.name}=queue {command}" if fighter.npc else f"+combat/queue {command}"
    if any(prompt.sealed for prompt in fight.state.prompts):
        return Refused(
            f"{fighter.name} has nothing to declare just now: {waiting}. Type cancel to withdraw a declaration, "
            f"or to make this your next one, {later}"
        )
    if parse_order(command).verb in REACTIONS:
        return Refused(f"No attack is waiting for {fighter.name}'s answer: {waiting}. +defense sets a standing order.")
    return Refused(f"It is not {fighter.name}'s turn: {waiting}. To act when it comes, type {later}")


def _carry_out(fight: AnyFight, fighter: AnyFighter, verb: Verb, order: Order) -> None:
    order, guises = phrasing.for_the_rules(fight, fighter, verb.name, order)
    before, fighter.guises = fighter.guises, guises
    try:
        verb.act(fight, fighter, order)
    except Refused:
        fighter.guises = before
        raise
    for name, guise in guises.items():
        if before.get(name) != guise:
            fight.tell("gear", f"{fighter.name}'s {guise} has the figures of {with_article(name)}.")


def give(fight: AnyFight, fighter: AnyFighter, command: str) -> None:
    """Carry out one fighter's command."""
    order = parse_order(command)
    verb = verb_named(fight, order.verb)
    answering = verb.needs_prompt(begun=fight.begun)
    prompt = fight.prompt_of(fighter) if answering else None
    if answering and (prompt is None or prompt.kind not in verb.answers):
        raise not_now(fight, fighter, command)
    own_turn = prompt if prompt and not prompt.reaction else None
    if own_turn and loses_turn(fight, fighter) and command != fight.ruleset.default(fight, own_turn):
        raise Refused(f"{fighter.name} is stunned, and can only pass. Type {fight.ruleset.default(fight, own_turn)}.")
    told, borne = len(fight.events), [*fighter.mods, *fighter.effects]
    fight.move += 1
    if fight.before_move:
        fight.before_move()
    number = fight.round
    _carry_out(fight, fighter, verb, order)
    if fight.state.unopened and prompt:
        upkeep.open_held_round(fight, told)
    if own_turn and fight.truants:
        returning.note_turn(fight, fighter, own_turn)
    if own_turn and borne:
        upkeep.note_turn(fighter, borne, own_turn, max(number, 1))
    if prompt:
        fight.state.prompts.remove(prompt)
        if prompt.reaction and told:
            fight.events[:told] = [event for event in fight.events[:told] if event.kind != DECLARED]
        elif not prompt.reaction:
            fighter.blanket = ""
    refresh(fight)


def _forget_plans_of_the_fallen(fight: AnyFight) -> None:
    """Whoever wakes finds another fight than the one that they planned for, and is asked afresh."""
    for fighter in fight.present:
        if (fighter.queue or fighter.blanket) and not fight.ruleset.is_standing(fight, fighter):
            if fighter.queue:
                fight.tell("notice", private={fighter.id: f"{fighter.name} is down, so what was queued is dropped."})
            fighter.queue, fighter.blanket = [], ""


def refresh(fight: AnyFight) -> None:
    """Let the rules run on, and open a prompt for each new decision. One that was already open keeps its id."""
    state = fight.state
    fight.ruleset.proceed(fight)
    while upkeep.settle(fight):
        fight.ruleset.proceed(fight)
    _forget_plans_of_the_fallen(fight)
    asks = fight.ruleset.asks(fight) if state.round or len(fight.present) > 1 or fight.awaited else []
    still_open = {(prompt.fighter, prompt.kind, prompt.key): prompt for prompt in state.prompts}
    state.prompts = []
    for ask in asks:
        prompt = still_open.get(ask[:3])
        if prompt is None:
            state.last_prompt += 1
            prompt = Prompt(state.last_prompt, *ask)
        state.prompts.append(prompt)


def _tried(fight: AnyFight, fighter: AnyFighter, command: str) -> Refused | None:
    try:
        give(fight, fighter, command)
    except Refused as refusal:
        return refusal
    return None


def answer_by_default(fight: AnyFight, prompt: Prompt) -> None:
    command = fight.ruleset.default(fight, prompt)
    if refusal := _tried(fight, fight.fighter(prompt.fighter), command):
        raise RuntimeError(f"The default answer {command!r} was refused") from refusal


def _answer(fight: AnyFight, prompt: Prompt, command: str) -> None:
    if _tried(fight, fight.fighter(prompt.fighter), command):
        answer_by_default(fight, prompt)


def _fallen_target(fight: AnyFight, command: str) -> Refused | None:
    """Some rules let one strike the fallen, but nobody should do that by an order given while they stood."""
    order = parse_order(command)
    target = next((each for each in fight.present if each.name == order.head), None)
    if target and verb_named(fight, order.verb).name == "attack" and not fight.ruleset.is_standing(fight, target):
        return Refused(f"{target.name} is already down.")
    return None


def _fire_queue(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> None:
    queued = fighter.queue.pop(0)
    if refusal := _fallen_target(fight, queued.command) or _tried(fight, fighter, queued.command):
        fighter.queue = []
        fight.tell("notice", private={fighter.id: f"{fighter.name}'s queued '{queued.command}' is dropped. {refusal}"})
    elif queued.ends_turn:
        fighter.ending = prompt.key


def _someone_decides(fight: AnyFight) -> bool:
    return any(not (f.auto or f.away or f.stunned) and fight.ruleset.is_standing(fight, f) for f in fight.present)


def _pass_stunned(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> bool:
    """Not if nobody could ever act again, since the passing would have no end."""
    stuns = [borne for borne in fighter.effects if borne.effect.stunned]
    others = (f for f in fight.present if not f.stunned and fight.ruleset.is_standing(fight, f))
    if not (all(borne.last_round for borne in stuns) or _someone_decides(fight) or (not fight.decided and any(others))):
        return False
    effects.tell(fight, fighter, stuns[0], f"{fighter.name} loses the turn (", ").")
    answer_by_default(fight, prompt)
    return True


def tactic(fight: AnyFight, prompt: Prompt) -> str:
    """A sensible NPC's answer, with any powers that it has."""
    ruleset, fighter = fight.ruleset, fight.fighter(prompt.fighter)
    if fighter.effects and not prompt.reaction and loses_turn(fight, fighter):
        return ruleset.default(fight, prompt)
    command = tactics.command_for(fight, prompt)
    return ruleset.default(fight, prompt) if command.startswith("move ") and fighter.held else command


def _react(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> bool:
    ruleset = fight.ruleset
    command = fighter.blanket or ruleset.ordered(fight, prompt)
    if not command and (fighter.auto or (fighter.npc and fighter.orders.get("defense") != "ask")):
        command = ruleset.tactic(fight, prompt)
    if command:
        _answer(fight, prompt, command)
    elif fighter.away:
        answer_by_default(fight, prompt)
    return bool(command or fighter.away)


def _play_by_itself(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> bool:
    ruleset = fight.ruleset
    # With the fight over, or not yet begun, passing for ever would only fill the screen.
    if fight.cleared and not (fight.begun and (not fight.decided or _someone_decides(fight) or ruleset.lingers(fight))):
        return False
    if fighter.npc and pace.holds(fight, prompt):
        return False
    if fighter.auto and tactics.would_flee(fight, fighter):
        fight.take_out(fighter)
        fight.tell("roster", f"{fighter.name} flees the fight.")
        refresh(fight)
    else:
        _answer(fight, prompt, tactic(fight, prompt) if fighter.auto else ruleset.default(fight, prompt))
    return True


def _take_turn(fight: AnyFight, fighter: AnyFighter, prompt: Prompt) -> bool:
    ruleset = fight.ruleset
    ending, fighter.ending = fighter.ending, None
    if fighter.effects and loses_turn(fight, fighter):
        return _pass_stunned(fight, fighter, prompt)
    if fighter.debt and returning.must_wait(fight, fighter, prompt):
        fight.tell("roster", f"{fighter.name} loses this turn, having been out of the fight for a foe's.")
        answer_by_default(fight, prompt)
    elif fighter.queue:
        _fire_queue(fight, fighter, prompt)
    elif ending == prompt.key:
        answer_by_default(fight, prompt)
    elif fighter.auto or fighter.away:
        return _play_by_itself(fight, fighter, prompt)
    elif (command := ruleset.ordered(fight, prompt)) and not fight.decided:
        _answer(fight, prompt, command)
    else:
        return False
    return True


def answer_one(fight: AnyFight) -> bool:
    """Answer one prompt by queue, standing order, tactic or absence. False when all wait for a person."""
    for prompt in fight.state.prompts:
        answer = _react if prompt.reaction else _take_turn
        if answer(fight, fight.fighter(prompt.fighter), prompt):
            return True
    return False


def play_on(fight: AnyFight) -> bool:
    """Give automatic answers until a person must decide. True if it stopped short, with more to give."""
    last_round = fight.round + 1
    for _ in range(most_moves(fight)):
        if not answer_one(fight):
            return fight.ruleset.is_midway(fight)
        if fight.round > last_round:
            break
    return True
