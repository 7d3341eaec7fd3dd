"""Which requests go wrong, by script or by seeded chance."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass


@dataclass
class Fault:
    how: object
    left: float
    targets: set


class Faults:
    def __init__(self):
        self.happened = Counter()
        self._scripted = defaultdict(list)
        self.randomly({})

    def script(self, method, how, times, targets):
        fault = Fault(how, times, targets)
        self._scripted[method].append(fault)
        return fault

    def randomly(self, rates, seed=0, methods=None):
        self._rates, self._random, self._methods = rates, random.Random(seed), methods

    def clear(self):
        self._scripted.clear()
        self.randomly({})

    def next(self, method, about):
        """How this request is to fail, if at all. `about` holds the ids that it names."""
        how = self._from_script(method, about) or self._by_chance(method)
        if how:
            self.happened[how] += 1
        return how

    def _from_script(self, method, about):
        for fault in self._scripted.get(method, ()):
            if fault.left > 0 and (not fault.targets or fault.targets & about):
                fault.left -= 1
                return fault.how
        return None

    def _by_chance(self, method):
        if not self._rates or (self._methods and method not in self._methods):
            return None
        weights = [*self._rates.values(), 1 - sum(self._rates.values())]
        return self._random.choices([*self._rates, None], weights)[0]
