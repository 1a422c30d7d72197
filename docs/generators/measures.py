"""The page of measures, from their declarations."""

from headrace.limits import REPORTED_UNITS
from headrace.results import MEASURES
from headrace.results.distribution import DISTRIBUTIONS

INTRODUCTION = """\
# Measures

Each replication gives one value of each measure. Results hold those values, their mean, and
`half_width`: half the width of Student's 95% interval over the replications. It is null for
one replication, and where a random model gave the same value in all: a rare event may be missing.

- Times are in model units in JSON, CSV, SQLite and Python. Reports keep that unit unless the
  figure would be 1,000 or more, or under 0.05 (0.25 for days). A resource's times are summed
  over its units, and share one unit in a table.
- A figure with no observations is `null`, never 0. A mean over replications of which some are
  `null` says how many it rests on: `count` in JSON, and "(8 of 20)" in tables.
- With a warm-up, time-weighted figures cover only the time after it, and the others count what is
  recorded after it.
- `NAME` stands for an element's name. A measure exists only where it applies: `within_target`
  needs a target, and `wait` a step that can hold a queue.
"""

DISTRIBUTION_ROWS = "\n".join(
    f"| `{name.replace('*', 'NAME')}` | {title} | {whole} |"
    for name, (title, _, whole) in DISTRIBUTIONS.items()
)

GROUPS = f"""\
## Formulas

A formula under `measures` is worked out for each replication, so it has an interval and paired
differences. Its name, `measures.NAME`, goes wherever a measure's does.

| In a formula | Is |
|---|---|
| `cost.total`, `measures.margin`, `transactions.completed[kind=urgent]` | that measure |
| `"resources.saw.down.tool change"` | a measure with spaces or signs in its name |
| `price` | that variable at the end of the run |
| `40`, `1 h` | a number, a time |
| `+ - * / ^`, comparisons, `and`, `or`, `a ? b : c` | as in expressions |
| `min`, `max`, `abs`, `floor`, `ceil` | as in expressions |
| `base(x)` | `x` in the same replication of the unchanged model |
| `payback(outlay, gain)` | the time in which the gain, at its rate in the run, covers the outlay |

- Times keep their units. To price one, divide it by a unit: `30 * resources.nurse.overtime / 1 h`.
  Adding a plain number to a time is an error, and so is adding a total to an amount `per` day.
- `per` divides by the time after the warm-up, in days of 24 hours and years of 365.25 days.
- A division by zero has no value, and nor has anything that rests on a missing value.
- `base` has a value in comparisons, sweeps and searches, and none in a plain run.
- A ratio is one mean over the other, not the mean of each replication's ratio, so cost for each
  patient is all the cost over all the patients. Its interval is Fieller's. Where that is lopsided
  its ends are shown, `120 (80 to 240)`, and where the divisor may be zero it has `(no bounds)`.
  Inside `min`, `max`, a comparison or a product of results, each replication uses its own ratio.
- `payback` is such a ratio: the outlay over the mean gain. It is `never` if that gain is not above
  zero, and its interval ends in `never` if the gain's reaches zero.
- Without `kind`, a sum with money in it is money, and a time stays a time. Without `better`, the
  direction is the one on which its parts agree, and neither if they do not.
- A group has a formula's value if it has all the measures that the formula reads. One that sets a
  total against a fixed amount, as a margin less overheads does, is given only by a grouping that
  names it, and each cell then bears the whole amount. Members and units get only ratios of results.
- A variable that a formula reads is reported even with `in_results: false`.

## Members, units and stoppages

A resource's scheduled time is `busy + idle + down + on_break + absent`, and its busy time is
`working + travel + held + blocked`. Overtime lies beyond both.

| Name | Covers |
|---|---|
| `resources.nurse.utilization[member=senior]` | one member. It has every measure of its resource |
| `resources.mill.oee[unit=2]` | one unit. It has all of them but `full`, `in_use` and `cost` |
| `resources.mill.oee[unit=old lathe 2]` | unit 2, which belongs to the member `old lathe` |
| `resources.mill.down.jam` | the kind of stoppage whose `name` is `jam` |
| `resources.mill.down.jam[unit=2]` | both |

In a list of stoppages, one without a name is `stoppage 1`, `stoppage 2` and so on. Kinds with one
name count together.

Units are reported one by one if their resource has at most {REPORTED_UNITS} of them, and has
members, failures, set-ups or a `pick` other than `longest_idle`. A member's only unit is reported
as that member.

In JSON they are under `groups.member` and `groups.unit`. In CSV and SQLite a member's rows are
marked by the columns `by` and `group`, and a unit's by the suffix in `measure`.

## OEE

A machine is a resource that has `failures` or `rejects_at`, or that a task's `setup` or `scrap`
applies to.

| In the model | Counts as |
|---|---|
| Off duty, or on a break | not planned |
| Neither working nor being set up, outside its working hours | not planned |
| Down, planned or not, with any wait for a repairer | a loss of availability |
| Being set up, or absent | a loss of availability |
| Idle (starved), blocked, held or travelling | a loss of performance |
| Work at a `speed` of 0.8, its own or its operator's | a loss of performance, for a fifth of it |
| A load of 3, where `batch.max` is 4 | a loss of performance, for a quarter of it |
| Work that is interrupted, and starts over | a loss of performance |
| Other work, with its phases and wrap-up, on overtime too | productive |

A machine's **working hours** are those in which a task that needs it is open, and the other
resources of that task or its phases are on their schedules. So a mill without a schedule, whose
operators work days, loses nothing at night. Zeros in a staffing grid do not shorten them.

The ideal cycle time is the task's duration, or less on a machine whose `speed` is above 1, so
performance is never above 100%. A plant that books starving and blocking under availability gets
other factors, and the same OEE.

**Quality** has two losses, and is taken as 100% where a model has neither. With both, the
shares that are left are multiplied.

A task's `scrap` is the share of a lot's pieces that it spoils. Each finished job weighs as
much as the time that it takes at full speed, so a large lot counts for more than a small one.

With `rejects_at`, the loss is rejects divided by finishes. A transaction that enters one of those
steps is a reject of the unit that last finished work on it.

| Case | Counts as |
|---|---|
| A visit to a task or a move, whatever its phases | one finish, for the last unit |
| Several units at once | one finish, shared equally |
| A batch or a load | a finish, or a reject, for each member |
| Branches that are each worked on | a finish for each, which that branch can make a reject |
| Rework, and then scrap | one reject, or two if the resource did the rework |
| Rework by the same resource | a further finish |
| A set-up, a wrap-up or a repair | no finish |
| Work finished in the warm-up | neither a finish nor a reject |
| Work finished, but not yet inspected when the run ends | good |

## Groups, curves and milestones

`report.by` and `report.interval` give the measures of transactions and queues again for each group.
Wherever a measure is named, a suffix picks a group.

| Name | Covers |
|---|---|
| `transactions.cycle.mean[kind=urgent]` | those whose attribute `kind` is `urgent` |
| `steps.talk.within_target[interval=3]` | those that arrived in the fourth report interval |
| `steps.talk.wait.mean[hour_of_week=9]` | those that arrived on a Monday from 09:00 to 10:00 |
| `stocks.parts.fill_rate[item=P-1001]` | one item of a stock that has many |

`report.interval` also gives **curves**: the mean of each level (`transactions.wip`,
`steps.NAME.queue`, `resources.NAME.busy`, `resources.NAME.on_duty`, `stocks.NAME.on_hand`,
`stocks.NAME.on_order`, `variables.NAME`) in each interval.
A curve's band runs from the 10th to the 90th percentile over replications. It shows how
far one run may stray, so unlike an interval it does not narrow with more replications.

With `calendar_week` or `calendar_month` as the interval, interval 0 runs from the start to the
first Monday or first of a month, on the model's wall clock.

A milestone's time also has **percentiles** over replications, as times and as dates. They count
"never" as latest: if 2 runs in 10 never reach it, its 90th percentile is never.

## Groupings

A grouping gives the measures of transactions, targets and queues, and every step's `entered`, for
each cell of a table. A suffix has its name, a value for each attribute, and then the period.

| Name | Covers |
|---|---|
| `targets.rtt.share[treated=hip \\| 2027-03]` | one cell of the grouping `treated` |
| `targets.rtt.share[treated=* \\| 2027-03]` | every value of its attribute, in March |
| `steps.cancel.entered[weekly=2027-03-08]` | a week, by its Monday; a quarter is `2027-Q1` |

| Dated by | A period holds | Those still in the model |
|---|---|---|
| `event` | each entry, end of a wait, stop of a target's clock and departure | do not count |
| `arrival` | everything about those who arrived in it | count, as misses once overdue |
| `step` | outcomes, times and targets of those who first started it then | count once they have |

By `event`, one who abandons misses a target in the period of leaving. To count only those treated,
date by the step that treats them. A date in the warm-up, or before the run, is in no cell. An
attribute is read when the thing is counted; for an entry, that is after the step's `on_enter`.

## Distributions

`report.distributions` keeps these over all replications together. Each value is within 1%, and
memory grows neither with a run's length nor, past 150, with the number of replications.
`report.census` alone gives those of the census.

| Name | Title | Shares are of |
|---|---|---|
{DISTRIBUTION_ROWS}

Cycle times and targets' times also come for each group of `report.by`, as in
`transactions.cycle[kind=urgent]`. A pooled percentile ranks the transactions of all replications
together, and has no interval. A measure such as `transactions.cycle.p90` is the mean of each
replication's own percentile. They agree when replications are alike, and can be far apart when a
few have much longer queues, as in short runs of a busy system. If one run in five has every stay
at 20 h and the others at 5 h, the pooled 90th percentile is 20 h and the measure is 8 h.
Use the pooled one for what 90% of all transactions meet, and the measure for an average run.

The census is taken each day after the warm-up as the wall clock reaches its time, before anything
that happens at that moment. With an interval of a day or more, its measures come by interval too.

## Warnings

Results also repeat the [warnings about the model itself](problems.md#warnings).

| Code | When |
|---|---|
| `unstable` | A queue keeps growing, so its averages depend on the run's length. |
| `stranded` | The run ended with transactions or repairs that nothing could ever move. |
| `restarting` | Unfinished work has been interrupted and begun again ten times or more. |
| `open_at_end` | Over 10% more were created than left, which flatters the averages. |
| `no_rows` | A route's table had no row for a transaction, which went straight on. |
| `discarded_arrivals` | A generator's schedule or condition discarded some transactions. |
| `no_such_measure` | A formula or the headline names a measure or a group that the results lack. |
| `one_replication` | A random model was run once, so there is no interval. |
| `failed` | An error ended the study, or one option of it. The replications before it are kept. |
| `no_spread` | The measure of a precision never varied, so it has no interval. |
| `unequal_runs` | An option is measured for longer or shorter than the first, so totals differ. |
| `cancelled` | The study was stopped, and holds only the replications that had finished. |
| `points_missing` | A sweep was stopped before it had reached every point. |
| `precision_not_reached` | The replications allowed did not give the precision asked for. |
"""


def page() -> str:
    topics: dict[str, list[str]] = {}
    for name, measure in MEASURES.items():
        row = f"| `{name.replace('*', 'NAME')}` | {measure.title} | {measure.definition} |"
        topics.setdefault(measure.table, []).append(row)
    head = "| Measure | Title | Meaning |\n|---|---|---|\n"
    sections = (f"## {topic}\n\n{head}" + "\n".join(rows) + "\n" for topic, rows in topics.items())
    return "\n".join([INTRODUCTION, *sections, GROUPS])
