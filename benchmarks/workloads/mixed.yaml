format: 1
name: mixed
note: Shifts, preemption, a split and attribute expressions.
run: {replications: 1}
attributes: {size: 1}
schedules:
  always: {}
  days: {active: [daily 08:00-20:00]}
resources:
  clerk: {shifts: [{schedule: always, count: 3}, {schedule: days, count: 1}]}
  lab: {count: 3}
  manager: {count: 1}
generators:
  arrivals:
    type: interarrival
    every: exponential(mean=2)
    limit: 1000000
    on_create: "size = uniform(0.5, 1.5); priority = randomTrue(0.1) ? 1 : 0"
    to: assess
steps:
  assess: {duration: size * exponential(mean=4), needs: clerk, preempt: priority > 0, to: fork}
  fork: {type: split, to: [test, paperwork]}
  test: {duration: "size * triangular(min=2, mode=3, max=6)", needs: lab, to: meet}
  paperwork: {type: delay, duration: 1 + 2 * size, to: meet}
  meet: {type: join, to: sign}
  sign: {duration: "size > 1 ? 1.5 : 1", needs: manager}
