"""Healing between fights. Only what is owned runs out here, so the limit is on the patient."""

from msgspec.structs import replace

from world.core.errors import Refused
from world.engine.orders import Order
from world.rulesets.horizon import attacks, targets
from world.rulesets.horizon.gear import Means
from world.rulesets.horizon.state import Fight, Fighter


def tend(fight: Fight, healer: Fighter, patient: Fighter, means: Means, order: Order) -> None:
    order.read_flags(())
    if means.kind != "heal":
        raise Refused(f"Only healing works between fights. Type +combat/start to use {means.name}.")
    if attacks.uses_left(fight, healer, means) == 0:
        raise Refused(f"{healer.name} has no {means.name} left. Type +gear to see what there is.")
    targets.expect_patient(fight, healer, patient, means)
    if patient.body.vitals.tended:
        raise Refused(
            f"Between fights, healing works once on someone awake, and {patient.name} has had it. "
            "A day's rest restores all HP; type +health to see when."
        )
    was_awake = not patient.body.vitals.down
    attacks.aid(fight, healer, patient, means)
    vitals = patient.body.vitals
    patient.body.vitals = replace(vitals, tended=was_awake and bool(vitals.lost))
