"""A document's fields as the kernel takes them: expression trees, ticks and counts."""

import math

from headrace.checks.model import Model
from headrace.errors import FieldPath, dotted
from headrace.kernel.context import NEVER, Fault, whole_number
from headrace.kernel.engine import Engine
from headrace.kernel.expr import Expr
from headrace.kernel.resources import UNLIMITED
from headrace.language import Program, Runtime


class Fields:
    """The fields under one path. Numbers are evaluated when asked for, so ask once."""

    def __init__(
        self, model: Model, runtime: Runtime, engine: Engine, path: FieldPath = ()
    ) -> None:
        self.model = model
        self.runtime = runtime
        self.engine = engine
        self.path = path

    def at(self, *keys: str | int) -> "Fields":
        return Fields(self.model, self.runtime, self.engine, self.path + keys)

    def where(self, *keys: str | int) -> str:
        return dotted(self.path + keys)

    def program(self, key: str | int) -> Program | None:
        return self.model.programs.get((*self.path, key))

    def reads_clock(self, key: str) -> bool:
        program = self.program(key)
        return program is not None and program.reads_clock

    def optional(self, key: str | int) -> Expr | None:
        program = self.program(key)
        return None if program is None else self.runtime.build(program, self.where(key))

    def expr(self, key: str | int) -> Expr:
        return self.runtime.build(self.model.programs[(*self.path, key)], self.where(key))

    def number(self, key: str | int, absent: float = 0.0) -> float:
        program = self.program(key)
        if program is None:
            return absent
        if isinstance(program.constant, float):
            return program.constant
        return self.expr(key).number(self.engine.population.blank)

    def amount(self, key: str, absent: float = 0.0, *, signed: bool = False) -> float:
        """A finite number, which is not negative unless `signed`."""
        number = self.number(key, absent)
        if not math.isfinite(number) or (number < 0 and not signed):
            wanted = "a finite number" if signed else "a finite number from 0"
            raise Fault(self.where(key), f"{number:.10g} is not {wanted}")
        return number

    def ticks(self, key: str) -> int:
        """A duration; NEVER if it is absent or infinite."""
        if self.program(key) is None:
            return NEVER
        return self.engine.context.ticks(self.number(key), self.where(key))

    def interval(self, key: str) -> int:
        ticks = self.ticks(key)
        if not 0 < ticks < NEVER:
            raise Fault(self.where(key), "the interval must be finite and longer than 0")
        return ticks

    def count(self, key: str | int, least: int = 0) -> int:
        """A whole number; UNLIMITED if it is absent or infinite."""
        number = self.number(key, math.inf)
        if number >= int(UNLIMITED):
            return UNLIMITED
        return whole_number(number, least, UNLIMITED, self.where(), str(key))
