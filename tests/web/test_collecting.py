"""Cycles of garbage are set aside while a server is busy, and all go in the end."""

import gc
import sys
import weakref

import pytest

from talemoot.web.collecting import STEP_SECONDS, SWOLLEN, WHOLE_SECONDS, Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    gc.disable()
    yield Collector(0)
    gc.unfreeze()
    gc.enable()


def test_new_garbage_goes_at_the_next_step_unless_the_server_is_busy(collector):
    first = weakref.ref(Knot())
    collector.step(1, load=0.5)
    second = weakref.ref(Knot())
    collector.step(2, load=1)
    collector.step(3, load=0.5)
    assert (first() is None, second() is None) == (True, False)


def test_what_was_set_aside_goes_once_the_server_has_been_calm(collector):
    left = weakref.ref(Knot())
    collector.step(WHOLE_SECONDS + 1, load=1)
    assert left()
    for step in range(400):
        collector.step(WHOLE_SECONDS + 2 + step * STEP_SECONDS, load=0)
    assert not left()


def test_or_however_busy_it_is_once_memory_has_swollen(collector, monkeypatch):
    left, blocks = weakref.ref(Knot()), sys.getallocatedblocks()
    collector.step(20, load=1)
    assert left()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: (SWOLLEN + 1) * blocks)
    collector.step(40, load=1)
    assert not left()
