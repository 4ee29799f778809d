"""House options and standing orders."""

from world.engine.orders import Setting

OPTIONS = (
    Setting("ties", "attacker", "Who wins when the attack and the defense are equal.", ("attacker", "defender")),
    Setting("minimum", "0", "An attack total below this misses, defended or not. 0 is no minimum."),
    Setting(
        "penalty",
        "extras",
        "What takes the growing -2: each extra action; attacks and defenses counted apart; or all after the first.",
        ("extras", "per_kind", "all"),
    ),
    Setting(
        "allies",
        "engaged",
        "Who gives the bonus to hit: teammates in the fighting; any able one; those whose last attack was at this "
        "target; or nobody.",
        ("engaged", "team", "same_target", "off"),
    ),
    Setting(
        "shots",
        "multiply",
        "Several shots multiply the damage, at -1 each; or each later shot is one Success Level lower.",
        ("multiply", "falloff"),
    ),
    Setting(
        "burst",
        "multiply",
        "A burst multiplies the base by the Success Levels; or each is a bullet that meets armor alone.",
        ("multiply", "per_bullet"),
    ),
    Setting("initiative", "once", "Initiative is rolled on joining, or again every round.", ("once", "each_round")),
    Setting(
        "called",
        "free",
        "A called shot on someone who makes no defense always lands; or it meets a free Dodge, as we recommend.",
        ("free", "contested"),
        earlier="free",
    ),
)
PRESETS = {
    "published": {
        "ties": "defender",
        "minimum": "9",
        "penalty": "extras",
        "allies": "same_target",
        "shots": "falloff",
        "burst": "per_bullet",
        "initiative": "each_round",
    },
    "recommended": {"called": "contested"},
}
STANDING_ORDERS = (
    Setting(
        "defense",
        "ask",
        "How you meet an attack. If the one named cannot work, you use the best that can.",
        ("ask", "best", "dodge", "parry", "none"),
    ),
    Setting("keep", "0", "Extra actions that a standing defense leaves for your turn's attacks."),
)
