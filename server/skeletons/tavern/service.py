"""All the rules of this feature. Its command and its page only call them."""

from world.core.errors import Refused
from world.core.saving import saving
from world.core.words import listed

from .models import Rumor

LONGEST_RUMOR = 200
MOST_SHOWN = 20


def latest() -> list[Rumor]:
    return list(Rumor.objects.order_by("-pk")[:MOST_SHOWN])


def tell(teller: str, text: str) -> None:
    if len(text) > LONGEST_RUMOR:
        raise Refused(f"A rumor holds {LONGEST_RUMOR} characters. Type a shorter one.")
    with saving():
        Rumor.objects.create(teller=teller, text=text)


def hear_of_fight(fight: int, winners: list[str], private: bool, **_: object) -> None:
    if winners and not private:
        tell("A bystander", f"Fight {fight} went to {listed(winners, limit=3)}.")
