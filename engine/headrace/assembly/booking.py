"""Book steps, and the diaries that they share."""

from headrace.assembly.fields import Fields
from headrace.assembly.needs import alternatives_of, set_terms
from headrace.assembly.state import State
from headrace.kernel.core.units import Unit
from headrace.kernel.steps.book import Book
from headrace.kernel.supply.diaries import Diaries, Sessions
from headrace.model.schema.steps import BookStep


def configure_book(state: State, step: Book, spec: BookStep, fields: Fields) -> None:
    step.wanted = alternatives_of(state, spec.needs, fields.at("needs"))[0].wanted[0]
    step.diaries = _diaries_of(state, step.wanted.resource.name)
    step.diaries.steps.append(step)
    step.slot = fields.expr("slot")
    step.notice = fields.optional("notice")
    step.early = fields.optional("early")
    step.horizon = fields.ticks("horizon")
    step.target = fields.ticks("target")
    step.hours = state.shared.timelines.get(spec.schedule or "")
    step.diaries.hours.add(step.hours)
    set_terms(step.terms, spec.order, fields)
    if spec.on_timeout is not None:
        step.on_timeout = state.steps[spec.on_timeout]
    step.successors = [step.to, step.on_timeout]


def share_booked(step: Book, end: int) -> float | None:
    """Of the step's session time, from the warm-up to `end`."""
    diaries = step.diaries
    lengths: dict[Sessions, int] = {}
    offered = booked = 0.0
    for unit in _bookable(step):
        sessions = diaries.sessions_of(unit.member, step.hours)
        if sessions not in lengths:
            lengths[sessions] = sessions.time_between(diaries.since, end)
        offered += float(lengths[sessions])
        booked += float(diaries.of(unit).time_booked(step.hours, end, True))
    return booked / offered if offered > 0.0 else None


def _bookable(step: Book) -> list[Unit]:
    """Where the skill varies, those with any that has been asked for."""
    skill, units = step.wanted.skill, step.wanted.group.units
    asked = [] if skill is None else [*skill.by_index, *skill.by_key.values()]
    groups = [group for group in asked if group is not None]
    return [unit for unit in units if not groups or any(group.has(unit) for group in groups)]


def _diaries_of(state: State, name: str) -> Diaries:
    if name not in state.diaries:
        schedules = state.model.spec.resources[name].schedules()
        timelines = state.shared.timelines
        by_member = {str(path[-1]) if path else "": each for path, each in schedules.items()}
        state.diaries[name] = Diaries(
            {member: timelines[each] for member, each in by_member.items() if each}
        )
    return state.diaries[name]
