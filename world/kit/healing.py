"""Rest that heals in steps."""

_PLACES = 9


def mendings(rested: float, days: float, a_day: int = 1) -> tuple[int, float]:
    """How many steps of healing the time completes, and the part of a day that is left over toward the next."""
    steps = int(round((rested + days) * a_day, _PLACES))
    return steps, max(0.0, round(rested + days - steps / a_day, _PLACES + 3))
