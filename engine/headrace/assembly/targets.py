"""Targets, and the steps at which their clocks start and stop."""

from collections.abc import Collection

from headrace.assembly.fields import Fields
from headrace.assembly.state import State
from headrace.kernel.core.expr import Expr
from headrace.kernel.core.targets import ClockSwitch, Loss, Target
from headrace.kernel.expressions.control import then
from headrace.kernel.expressions.operators import Constant


def build_targets(state: State, fields: Fields, queues: Collection[str]) -> list[str]:
    """Gives the population its targets. Returns the measure of each one's share."""
    measures = []
    run = fields.at("run")
    if "target" in run.programs:
        within = run.expr("target") if run.may_change("target") else Constant(run.number("target"))
        _add(state, run.where("target"), within)
        measures.append("transactions.within_target")
    for name, spec in state.model.spec.targets.items():
        own = fields.at("targets", name)
        key = "due" if "due" in own.programs else "within"
        target = _add(state, own.where(key), own.expr(key))
        target.is_moment = key == "due"
        target.timeline = state.shared.timelines.get(spec.schedule or "")
        target.only = own.optional("where")
        if spec.from_ is not None:
            target.started = state.notes["targets", name, "from"]
            step = state.steps[spec.from_]
            step.on_enter = then(step.on_enter, ClockSwitch(target, starts=True))
        if spec.until is not None:
            target.stopped = state.notes["targets", name, "until"]
            for step in state.steps_that_begin(spec.until):
                if step.name in queues:
                    step.after_wait = then(step.after_wait, ClockSwitch(target, starts=False))
                    step.after_loss = then(step.after_loss, Loss(target))
                else:
                    step.on_enter = then(step.on_enter, ClockSwitch(target, starts=False))
        measures.append(f"targets.{name}.share")
    state.engine.population.open_ledger()
    return measures


def _add(state: State, path: str, within: Expr) -> Target:
    targets = state.engine.population.targets
    targets.append(Target(state.engine, len(targets), path, within))
    return targets[-1]
