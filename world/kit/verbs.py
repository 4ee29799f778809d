"""Describing commands."""

from collections.abc import Callable
from typing import Any

from world.engine.orders import Order, Verb


def bare(
    name: str, act: Callable[[Any, Any, Order], None], text: str, answers: tuple[str, ...] = (), **more: Any
) -> Verb:
    """A verb that takes nothing after it, and so is its own usage and example."""
    return Verb(name, act, name, text, name, answers, **more)
