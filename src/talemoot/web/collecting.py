"""When a server looks for cycles of garbage. Every page waits while it does, and play makes next to none.

Left to itself, Python goes through each object that play keeps several times over, which costs a tenth of a command.
Here an object is looked at once at most, and is then set aside until there is a reason to look at everything.
"""

import gc
import sys
import threading
import time

STEP_SECONDS = 0.25
# Shares of one processor. Above the first, nothing is looked at; under the second, a long pause will hardly be felt.
BUSY, CALM = 0.85, 0.05
# Everything is looked at once memory has grown so many times, if the server is calm and if it is not; or, calm, after so long.
GROWN, SWOLLEN, WHOLE_SECONDS = 1.25, 4, 3600


class Collector:
    def __init__(self, now: float) -> None:
        # Over about the last quarter of a minute.
        self._load = 1.0
        self._look_at_everything(now)

    def _look_at_everything(self, now: float) -> None:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        self._blocks, self._looked, self._counted = sys.getallocatedblocks(), now, now

    def step(self, now: float, load: float) -> None:
        """`load` is the share of a processor that the server has used since the step before."""
        if load < BUSY:
            gc.collect(1)
        gc.freeze()
        self._load += (load - self._load) * STEP_SECONDS / 15
        if now - self._counted >= 15:
            self._counted, grown = now, sys.getallocatedblocks() / max(self._blocks, 1)
            if grown > SWOLLEN or (self._load < CALM and (grown > GROWN or now - self._looked > WHOLE_SECONDS)):
                self._look_at_everything(now)


def calm_the_collector() -> None:
    collector = Collector(time.monotonic())

    def run() -> None:
        while True:
            began, used = time.monotonic(), time.process_time()
            time.sleep(STEP_SECONDS)
            now = time.monotonic()
            collector.step(now, (time.process_time() - used) / (now - began))

    # Only a burst of new objects gets this far between two steps.
    gc.set_threshold(100_000)
    threading.Thread(target=run, daemon=True).start()
