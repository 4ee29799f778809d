"""Garbage that was set aside is still collected in the end."""

import gc
import time
import weakref

import pytest

from server import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("cpu", "wait"), [(0, garbage.SOONEST_SWEEP), (1, garbage.LATEST_SWEEP)])
def test_what_outlived_a_search_goes_in_a_quiet_moment_or_at_the_latest_in_hours(monkeypatch, cpu, wait):
    clocks = {"monotonic": 0, "process_time": 0}
    for name in clocks:
        monkeypatch.setattr(time, name, lambda name=name: clocks[name])
    collector, knot = garbage.Collector(), Knot()
    watched = weakref.ref(knot)
    try:
        collector.tidy()
        del knot
        for now, is_kept in ((wait, True), (wait + 1, False)):
            clocks.update(monotonic=now, process_time=clocks["process_time"] + cpu)
            collector.tidy()
            assert (watched() is not None) == is_kept
    finally:
        gc.unfreeze()
