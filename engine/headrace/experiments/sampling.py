"""The general search: Optuna's sampler finds the region, and single steps find its best point."""

import itertools
import math
from collections.abc import Iterator
from typing import Any

from headrace.experiments.extras import import_extra
from headrace.experiments.factors import is_ordered
from headrace.experiments.trials import Attempt, Choice, Trials

_AT_ONCE = 4  # fixed, so that the answer does not depend on the number of workers
_WORST = 1e300


class Sampling:
    def __init__(self, trials: Trials, budget: int) -> None:
        self._trials, self._budget = trials, budget
        self._sizes = [len(levels) for levels in trials.factors.values()]
        self._ordered = [is_ordered(levels) for levels in trials.factors.values()]
        self._rejected: set[Choice] = set()

    def propose(self) -> Attempt:
        trials = self._trials
        trials.runner.expect(min(math.prod(self._sizes), self._budget) * trials.count)
        if math.prod(self._sizes) <= self._budget // 3:
            trials.attempt(*itertools.product(*map(range, self._sizes)))
        else:
            self._sample()
            self._descend()
        return self._ranked()[0]

    def replace(self, rejected: Attempt) -> Choice | None:
        """The next best, after a winner has failed on fresh seeds."""
        self._rejected.add(rejected.choice)
        self._trials.attempt(*self._neighbours(rejected.choice))
        left = (each for each in self._ranked() if each.choice not in self._rejected)
        return next((each.choice for each in left if each.trial.feasible), None)

    def _ranked(self) -> list[Attempt]:
        return sorted(self._trials.attempts.values(), key=lambda attempt: attempt.rank)

    def _sample(self) -> None:
        optuna = import_extra("optuna", "optimize")
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            sampler = optuna.samplers.TPESampler(seed=self._trials.seed % 2**32)
            study = optuna.create_study(sampler=sampler)
            for first in range(0, self._budget, _AT_ONCE):
                asked = [study.ask() for _ in range(min(_AT_ONCE, self._budget - first))]
                attempts = self._trials.attempt(*map(self._suggest, asked))
                for trial, attempt in zip(asked, attempts, strict=True):
                    trial.set_constraint("violation", attempt.violation)
                    study.tell(trial, min(attempt.cost, _WORST))
        finally:
            optuna.logging.set_verbosity(verbosity)

    def _suggest(self, trial: Any) -> Choice:
        return tuple(
            trial.suggest_int(path, 0, size - 1)
            if ordered
            else trial.suggest_categorical(path, range(size))
            for path, size, ordered in zip(
                self._trials.factors, self._sizes, self._ordered, strict=True
            )
        )

    def _descend(self) -> None:
        """Move to a better neighbour until there is none, within three times the budget."""
        best, most = None, 3 * self._budget
        while best is not (best := self._ranked()[0]) and len(self._trials.attempts) < most:
            around = self._neighbours(best.choice)
            self._trials.attempt(*itertools.islice(around, most - len(self._trials.attempts)))
            self._stride(best.choice)

    def _stride(self, origin: Choice) -> None:
        """Keep going the way that helped, in steps that double."""
        while (best := self._ranked()[0].choice) != origin:
            ahead = tuple(
                min(max(2 * now - was, 0), size - 1) if ordered else now
                for now, was, size, ordered in zip(
                    best, origin, self._sizes, self._ordered, strict=True
                )
            )
            if ahead in self._trials.attempts:
                return
            self._trials.attempt(ahead)

    def _neighbours(self, choice: Choice) -> Iterator[Choice]:
        """One value changed by a step; then one raised as another is lowered."""
        ordered = [at for at, is_so in enumerate(self._ordered) if is_so]
        moves = [{at: choice[at] + step} for at in ordered for step in (-1, 1)]
        for at in set(range(len(choice))) - set(ordered):
            moves += [{at: other} for other in range(self._sizes[at]) if other != choice[at]]
        moves += [
            {a: choice[a] + 1, b: choice[b] - 1} for a, b in itertools.permutations(ordered, 2)
        ]
        for move in moves:
            if all(0 <= index < self._sizes[at] for at, index in move.items()):
                yield tuple(move.get(at, index) for at, index in enumerate(choice))
