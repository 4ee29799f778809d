"""Run these with `skirmush manage test tavern`."""

from django.test import TestCase

from world.core.errors import Refused

from . import service


class RumorTests(TestCase):
    def test_a_public_fight_is_talked_of(self) -> None:
        service.hear_of_fight(fight=7, winners=["Ann"], private=False)
        service.hear_of_fight(fight=8, winners=["Bob"], private=True)
        assert [rumor.text for rumor in service.latest()] == ["Fight 7 went to Ann."]

    def test_a_long_rumor_is_refused(self) -> None:
        with self.assertRaises(Refused):  # noqa: PT027
            service.tell("Ann", "x" * 201)
