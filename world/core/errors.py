"""The one way to say no."""


class Refused(Exception):
    """A request that is not allowed. Its text is plain, is shown as it stands, and says why and what to type."""


class Unrecognized(Refused):
    """A typed name means nothing, or several things. Unlike other refusals, waiting will not mend it."""
