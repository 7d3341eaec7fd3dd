"""Which requests go wrong, by script, by seeded chance or by coming too fast."""

import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass


@dataclass
class Fault:
    how: object
    left: float
    targets: set


class Allowance:
    """So many calls a second. What goes unused is kept, up to one second's worth."""

    def __init__(self, rate):
        self._rate = self._left = rate
        self._at = time.monotonic()

    def take(self):
        before, self._at = self._at, time.monotonic()
        self._left = min(self._rate, self._left + (self._at - before) * self._rate)
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Faults:
    def __init__(self):
        self.happened = Counter()
        self._scripted = defaultdict(list)
        self._allowances = {}
        self.randomly({})

    def script(self, method, how, times, targets):
        fault = Fault(how, times, targets)
        self._scripted[method].append(fault)
        return fault

    def randomly(self, rates, seed=0, methods=None):
        self._rates, self._random, self._methods = rates, random.Random(seed), methods

    def limit(self, method, rate):
        self._allowances[method] = Allowance(rate)

    def clear(self):
        self._allowances.clear()
        self._scripted.clear()
        self.randomly({})

    def next(self, method, about):
        """How this request is to fail, if at all. `about` holds the ids that it names."""
        how = self._from_script(method, about) or self._by_chance(method) or self._too_fast(method)
        if how:
            self.happened[how] += 1
        return how

    def _from_script(self, method, about):
        for fault in self._scripted.get(method, ()):
            if fault.left > 0 and (not fault.targets or fault.targets & about):
                fault.left -= 1
                return fault.how
        return None

    def _too_fast(self, method):
        allowance = self._allowances.get(method)
        return 429 if allowance and not allowance.take() else None

    def _by_chance(self, method):
        if not self._rates or (self._methods and method not in self._methods):
            return None
        weights = [*self._rates.values(), 1 - sum(self._rates.values())]
        return self._random.choices([*self._rates, None], weights)[0]
