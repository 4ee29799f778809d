"""The duel rules. Their figures are in tables/, and docs/writing-a-ruleset.md explains each part."""

from world.kit.simple import Character, Refused, SimpleRules, Sum, action, defense


class Duel(SimpleRules):
    """An attack is 2d6 + Grace + the weapon's skill, and hits if it meets the defense.

    Damage is the weapon's dice + Might, and 1 more for every 3 by which the attack won.
    """

    key = "duel"
    summary = "Two dice and a skill, against a dodge or a parry."
    dice = "2d6"

    def life(self, me: Character) -> int:
        return 12 + 2 * me["might"]

    def healing(self, me: Character) -> int:
        return 2 + me["might"]

    def initiative(self, me: Character) -> Sum:
        return Sum("2d6", "grace")

    def attack(self, me: Character, foe: Character) -> Sum:
        return Sum("2d6", "grace", me.weapon.skill, aim=2 * me.marked("aiming"))

    def damage(self, me: Character, foe: Character, margin: int) -> Sum:
        return Sum(me.weapon.damage, "might", clean_hit=margin // 3)

    def after_attack(self, me: Character, foe: Character, damage: int | None) -> None:
        me.mark("aiming", 0)

    @defense
    def dodge(self, me: Character, foe: Character) -> Sum:
        """Get out of the way: 2d6 + Grace + Footwork."""
        return Sum("2d6", "grace", "footwork")

    @defense
    def parry(self, me: Character, foe: Character) -> Sum:
        """Turn the blow with your weapon: 2d6 + Might + its skill."""
        if not me.armed:
            raise Refused("A parry needs a weapon.")
        return Sum("2d6", "might", me.weapon.skill)

    @action
    def aim(self, me: Character) -> str:
        """Spend your turn for +2 on your next attack."""
        if me.marked("aiming"):
            raise Refused("You have already taken aim. Type attack <target>.")
        me.mark("aiming")
        return f"{me.name} takes aim."


RULESET = Duel()
