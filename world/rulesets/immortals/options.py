"""House options."""

from world.engine.orders import Setting

SHORT_PLAN = 2
HEAVY_SWING = 2

OPTIONS = (
    Setting(
        "actions",
        "each",
        f"Each action past {SHORT_PLAN} takes 1 from every attack and initiative of a plan; or only the pool drains.",
        ("each", "pool"),
        earlier="pool",
    ),
    Setting(
        "swings",
        "even",
        f"A swing hits no harder than a thrust; or, as we recommend, {HEAVY_SWING} harder if the weapon can do both.",
        ("even", "heavy"),
        earlier="even",
    ),
    Setting(
        "void",
        "free",
        "A void costs nothing; or, as we recommend, each that holds lowers it by 1 until an exchange has none.",
        ("free", "tiring"),
        earlier="free",
    ),
)
PRESETS = {"recommended": {"swings": "heavy", "void": "tiring"}}
