"""What Evennia keeps in memory for an object or a session, which every line looks at a dozen times."""

from typing import Any

from evennia.typeclasses.attributes import DbHolder

_own = object.__getattribute__


class QuickNdb(DbHolder):
    """The same store as Evennia's `ndb`, read in one call where that takes fifteen."""

    def __init__(self, owner: Any) -> None:
        super().__init__(owner, "nattrhandler", manager_name="nattributes")
        object.__setattr__(self, "stored", owner.nattributes.backend._storage)

    def __getattribute__(self, name: str) -> Any:
        found = _own(self, "stored").get((name.lower(), None))
        if found is None:
            return super().__getattribute__(name) if name == "all" else None
        return found.value

    def __setattr__(self, name: str, value: Any) -> None:
        found = _own(self, "stored").get((name, None))
        if found is None:
            super().__setattr__(name, value)
        else:
            found.value = value
