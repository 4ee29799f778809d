"""All that a fighter can do to one foe, which is more than a prompt has room to offer."""

from commands.fights.base import FightCommand, switch
from world.core.errors import Refused
from world.core.page import Page, Table, Text
from world.engine.view import choices_of
from world.fights import access, lateness
from world.present.fights import lines, payload


@switch("against")
def against(command: FightCommand) -> None:
    """On your move, list the usual attacks on one foe, with their chances where the rules give them.

    Usage: +combat/against [<NPC>=]<foe>

    It spends nothing. Type +combat/actions for the other maneuvers and called shots.

    Example: +combat/against Bob
    """
    live, person = command.live, command.person
    typed, pin = lateness.unpinned(command.args)
    who, _, whom = typed.rpartition("=")
    if not whom.strip():
        raise Refused("Against whom? Type it like +combat/against Bob")
    fighter, foe = command.select(who)[0] if who else command.own_fighter, command.select(whom)[0]
    access.require_control(live, person, [fighter], "see the choices of")
    prompt = live.fight.prompt_of(fighter)
    if prompt is None or prompt.reaction or pin not in (None, prompt.id):
        raise Refused(f"{fighter.name} is not choosing an action now. {lines.waiting_text(live)}")
    if foe not in live.fight.foes(fighter):
        raise Refused(f"{foe.name} is not a standing foe of {fighter.name}. Type +combat to see who is.")
    aimed = [choice for choice in choices_of(live.fight, prompt, foe) if choice.target == foe.name]
    choices = payload.buttons(live, prompt, aimed, person)
    if pin is not None:  # A client's button asked, and it wants more buttons.
        command.msg(combat_choices={"prompt": prompt.id, "target": foe.name, "choices": choices})
        return
    rows = [(c["command"], f"{c['chance']}%" if "chance" in c else "", c.get("detail", "")) for c in choices]
    listing = Table(("Type", "Success", ""), rows, typed=True)
    nothing = Text("Nothing just now. Type +combat/actions.")
    command.show(Page(f"{fighter.name} against {foe.name}", [listing if rows else nothing]))
