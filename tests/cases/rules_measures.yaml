- name: each outcome is counted, and an end step has its own cycle times
  model: |
    format: 1
    run: {target: 2}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 1], [0, 2], [0, 3], [0, 4], [0, 5], [0, 6]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps:
      work: {duration: d, to: pick}
      pick: {type: decision, branches: [{to: bin, when: d == 1}, {to: gone, when: d == 4}, {to: refused, when: d == 5}, {to: done}]}
      bin: {type: end, outcome: discarded}
      gone: {type: end, outcome: abandoned}
      refused: {type: end, outcome: rejected}
      done: {type: end}
  measures:
    transactions.completed: 3
    transactions.discarded: 1
    transactions.abandoned: 1
    transactions.rejected: 1
    transactions.cycle.mean: 3.6666666666666665
    transactions.cycle.sd: 2.0816659994661326
    transactions.cycle.min: 2
    transactions.cycle.max: 6
    transactions.within_target: 0.2
    steps.gone.cycle.mean: 4
    steps.bin.cycle.p90: [0.99, 1.01]

- name: percentiles are within one in a hundred
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 1000, limit: 1000, to: work}}
    steps: {work: {duration: 1, needs: clerk}}
  measures:
    transactions.cycle.p50: [495, 506]
    transactions.cycle.p90: [891, 910]
    transactions.cycle.p95: [940, 960]
    steps.work.wait.p50: [494, 505]
    steps.work.wait.p95: [939, 960]
    steps.work.wait.max: 999

- name: percentiles hold for microseconds and for years
  model: |
    format: 1
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 0.00001], [0, 0.00001], [0, 0.00001], [0, 9000000], [0, 9000000]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d}}
  measures:
    transactions.cycle.p50: [0.0000099, 0.0000101]
    transactions.cycle.p95: [8910000, 9090000]
    steps.work.wait.p95: 0

- name: a figure with no observations is null
  model: |
    format: 1
    run: {length: 5, target: 10}
    statistics: {seen: {type: tally}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 9, to: later}, later: {duration: 1, target: 1}}
  measures:
    transactions.cycle.mean: null
    transactions.cycle.p90: null
    transactions.work.mean: null
    transactions.cost.mean: null
    transactions.within_target: null
    steps.later.wait.mean: null
    steps.later.wait.max: null
    steps.later.within_target: null
    steps.later.queue.mean: 0
    statistics.seen.mean: null
    statistics.seen.count: 0
  half_widths: {transactions.created: null}
  warnings: [open_at_end]
  no_warnings: [stranded, one_replication, unstable]

- name: with none open there is no open age
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 1}}
  measures: {transactions.open: 0, transactions.open_age.mean: null, transactions.cycle.sd: null}

- name: a level that is held for no time does not count
  model: |
    format: 1
    resources: {clerk: {count: 3}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: walk}}
    steps:
      walk: {type: delay, duration: 1, to: work}
      work: {duration: 1, needs: clerk}
  measures: {steps.work.queue.max: 0, steps.work.queue.mean: 0}

- name: paused work counts in the queue
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:04, daily 00:08-02:00]}}
    resources: {clerk: {schedule: open}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 6, needs: clerk}}
  measures: {steps.work.queue.mean: 0.4, steps.work.wait.mean: 0, steps.work.work.mean: 6, steps.work.entered: 1}

- name: a warm-up cuts counts, waits, maxima and costs
  model: |
    format: 1
    clock: {unit: hour}
    run: {length: 20, warmup: 10}
    variables: {x: 100}
    statistics: {ids: {type: tally}}
    resources: {clerk: {cost_per_hour: 10, cost_per_use: 1}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [0], [0], [11]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 3.5, needs: clerk, cost: 5, on_exit: "ids.add(id()); x = id()"}}
  measures:
    transactions.created: 1
    transactions.completed: 3
    transactions.cycle.mean: 10.333333333333334
    transactions.wip.max: 2
    generators.g.created: 1
    steps.work.entered: 1
    steps.work.finished: 3
    steps.work.wait.mean: 6.75
    steps.work.queue.max: 1
    steps.work.queue.mean: 0.35
    resources.clerk.scheduled: 10
    resources.clerk.busy: 7.5
    resources.clerk.cost: 102
    cost.total: 117
    statistics.ids.count: 3
    statistics.ids.min: 3
    variables.x.mean: 3.8

- name: an arrival at the end of the warm-up counts
  model: |
    format: 1
    run: {length: 20, warmup: 10}
    generators: {g: {type: interarrival, every: 5, to: out}}
    steps: {out: {type: end}}
  measures: {transactions.created: 2}

- name: a variable's mean is over time, and so is a level's
  model: |
    format: 1
    run: {length: 10}
    variables: {x: 2}
    statistics: {depth: {type: level}, sizes: {type: histogram, bins: 5, min: 0, max: 10}}
    generators: {g: {type: interarrival, every: 8, on_create: "x += 5 * time() / 8; depth.add(x); sizes.add(x)", to: out}}
    steps: {out: {type: end}}
  measures: {variables.x.mean: 3, variables.x.final: 7, statistics.depth.mean: 3, statistics.depth.max: 7, statistics.sizes.mean: 4.5, statistics.sizes.count: 2}

- name: time-weighted figures end at the last move, not at a later timer
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: work}}
    steps: {work: {duration: 4, needs: clerk, patience: 100, after: 1}}
  measures: {run.end_time: 9, resources.clerk.busy: 9, resources.clerk.utilization: 1}

- name: a random model run once is flagged
  model: |
    format: 1
    run: {replications: 1}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: "uniform(1, 2)"}}
  warnings: [one_replication]

- name: a random model runs ten times
  model: |
    format: 1
    run: {on_end: x = replication()}
    variables: {x: 0}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: pick}}
    steps: {pick: {type: decision, branches: [{to: out, chance: 0.5}, {to: out}]}, out: {type: end}}
  measures: {variables.x.final: 5.5}
  no_warnings: [one_replication]

- name: a backlog that clears is not unstable
  model: |
    format: 1
    run: {length: 2000}
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 2, first_count: 800, to: work}}
    steps: {work: {duration: 1, needs: clerk}}
  no_warnings: [unstable, open_at_end]

- name: a queue that builds each night is not unstable
  model: |
    format: 1
    run: {length: 20 d + 7 h}
    schedules: {open: {active: [daily 08:00-18:00]}}
    resources: {clerk: {schedule: open}}
    generators: {g: {type: interarrival, every: 10, to: work}}
    steps: {work: {duration: 3, needs: clerk}}
  no_warnings: [unstable]

- name: one in ten unfinished is not yet flagged
  model: |
    format: 1
    run: {length: 10}
    generators: {g: {type: interarrival, every: 1, to: work}}
    steps: {work: {duration: 1.5}}
  measures: {transactions.open: 1, transactions.created: 10}
  no_warnings: [open_at_end]

- name: uncounted transactions use resources, but stay out of the totals
  model: |
    format: 1
    resources: {clerk: {}}
    generators:
      delivery: {type: interarrival, every: 1, limit: 1, counted: false, to: work}
      g: {type: interarrival, every: 1, limit: 1, start_after: 1, on_create: 'traceln(queue(work) + " " + busy(clerk))', to: work}
    steps: {work: {duration: 4, needs: clerk, on_start: 'traceln(wip())'}}
  trace: ["0", "0 1", "1"]
  measures: {transactions.created: 1, transactions.completed: 1, transactions.cycle.mean: 7, transactions.wip.max: 1, generators.delivery.created: 1, resources.clerk.busy: 8}

- name: a backlog's earlier age is blocked time, and counts against targets
  model: |
    format: 1
    run: {length: 10, target: 100}
    attributes: {d: 0}
    tables: {backlog: {columns: [opened, d], rows: [[2027-01-03 23:00, 5], [2027-01-03 22:00, 50]]}}
    generators: {g: {type: table, table: backlog, since: opened, on_create: 'traceln(age())', to: work}}
    steps: {work: {duration: d}}
  trace: ["60", "120"]
  measures: {transactions.blocked.mean: 60, transactions.cycle.mean: 65, transactions.open_age.max: 130, transactions.wip.mean: 1.5, transactions.within_target: 0.5}

- name: the oldest of a backlog is served first
  model: |
    format: 1
    run: {order: oldest}
    resources: {clerk: {}}
    tables: {young: {columns: [opened], rows: [[-1], [-2]]}, old: {columns: [opened], rows: [[-50]]}}
    generators:
      a: {type: table, table: young, since: opened, to: one}
      b: {type: table, table: old, since: opened, to: two}
    steps: {one: {duration: 1, needs: clerk}, two: {duration: 1, needs: clerk}}
  finished: [1, 3, 2]

- name: rows arrive by date in the model's zone, in whatever order they are listed
  model: |
    format: 1
    clock: {start: 2027-06-01 08:00, zone: Europe/London}
    attributes: {kind: {options: [routine, urgent]}}
    tables: {visits: {columns: [came, kind], rows: [[2027-06-01 09:00, urgent], [2027-06-01 08:30, routine]]}}
    generators: {g: {type: table, table: visits, at: came, to: work}}
    steps: {work: {duration: "kind == urgent ? 1 : 5"}}
  created: [30, 60]
  finished: [35, 61]
  columns: {kind: [routine, urgent]}

- name: a table generator obeys its schedule, its test and its limit
  model: |
    format: 1
    schedules: {open: {except: [daily 00:02-00:03]}}
    tables: {jobs: {columns: [due], rows: [[1], [2], [3], [4], [5]]}}
    generators: {g: {type: table, table: jobs, at: due, schedule: open, suppress_unless: time() != 3, limit: 2, to: out}}
    steps: {out: {type: end}}
  created: [1, 4]
  measures: {generators.g.discarded_inactive: 1, generators.g.discarded_suppressed: 1}

- name: scale divides an interarrival's gap
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 10, scale: 4, limit: 3, to: out}}
    steps: {out: {type: end}}
  created: [0, 2.5, 5]

- name: a scale of a tenth carries over exactly
  model: |
    format: 1
    run: {length: 100}
    generators: {g: {type: timetable, spread: at_start, interval: 1, counts: [1], scale: 0.1, to: out}}
    steps: {out: {type: end}}
  measures: {generators.g.created: 10}

- name: a reorder point fires at the start, and again after turning false
  model: |
    format: 1
    run: {length: 60}
    variables: {stock: 1}
    events: {sale: {at: [daily 00:10, daily 00:20, daily 00:30], do: stock -= 1}}
    generators: {g: {type: attribute_change, when: stock < 2, to: deliver}}
    steps: {deliver: {type: delay, duration: 5, on_exit: stock += 2}}
  created: [0, 20]

- name: demand follows the staffing level
  model: |
    format: 1
    run: {length: 20}
    resources: {press: {counts: [1, 2], interval: 10}}
    generators: {g: {type: demand, resource: press, to: work}}
    steps: {work: {duration: 6, needs: press}}
  created: [0, 6, 10, 12, 16, 18]

- name: demand makes nothing for a unit that is down
  model: |
    format: 1
    run: {length: 12}
    resources: {press: {failures: {between: 4, repair: 3}}}
    generators: {g: {type: demand, resource: press, to: work}}
    steps: {work: {duration: 2, needs: press}}
  created: [0, 2, 7, 9]

- name: a timetable anchored to the week makes nothing before it begins
  model: |
    format: 1
    clock: {start: 2027-01-06 12:00, unit: day}
    run: {length: 2}
    generators: {g: {type: timetable, spread: evenly, anchor: week, interval: 1 d, counts: [9, 9, 4, 1, 2, 9, 9], to: out}}
    steps: {out: {type: end}}
  created: [0, 0.25, 0.5, 1.5]
  no_warnings: [discarded_arrivals]

- name: a span with no active time is discarded, even when forced
  model: |
    format: 1
    run: {length: 30}
    schedules: {open: {active: [daily 00:15-00:18]}}
    generators: {g: {type: interarrival, every: 10, count: 3, spread: evenly, schedule: open, force_into_active: true, to: out}}
    steps: {out: {type: end}}
  created: [15, 16, 17]
  measures: {generators.g.discarded_inactive: 6}

- name: the schedule is tested before the expression, and discards do not use up the limit
  model: |
    format: 1
    schedules: {open: {active: [daily 00:02-02:00]}}
    generators: {g: {type: interarrival, every: 1, schedule: open, suppress_unless: time() > 3, limit: 2, to: out}}
    steps: {out: {type: end}}
  created: [4, 5]
  measures: {generators.g.discarded_inactive: 2, generators.g.discarded_suppressed: 2}

- name: a target applies to some, each with its own time
  model: |
    format: 1
    run: {length: 10}
    targets: {urgent: {within: limit_of, where: priority > 0}}
    attributes: {d: 0, limit_of: 0}
    tables: {jobs: {columns: [at, d, limit_of, priority], rows: [[0, 3, 3, 1], [0, 3, 2, 1], [0, 9, 1, 0], [0, 50, 5, 1], [0, 50, 20, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d}}
  measures: {targets.urgent.share: 0.3333333333333333}

- name: a due moment holds wherever the clock starts and stops
  # Each reaches work at 10 and leaves it at 15. They are due at 9, 10, 14, 15 and 20.
  model: |
    format: 1
    attributes: {due: 0}
    targets:
      done: {due: due}
      from_work: {due: due, from: work}
      started: {due: due, until: work}
      later_ones: {due: due, from: work, where: due > 10}
      with_grace: {due: due + 1}
    tables: {jobs: {columns: [at, due], rows: [[0, 9], [0, 10], [0, 14], [0, 15], [0, 20]]}}
    generators: {g: {type: table, table: jobs, at: at, to: wait}}
    steps: {wait: {duration: 10, to: work}, work: {duration: 5}}
  measures:
    targets.done.share: 0.4
    targets.from_work.share: 0.4
    targets.from_work.time.mean: 5
    targets.started.share: 0.8
    targets.later_ones.breaches: 1
    targets.with_grace.share: 0.6

- name: a backlog may be due by a date before the run
  # The three are done at 01:00, 02:00 and 03:00 on the 4th. Only the second is in time.
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    attributes: {promised: date()}
    targets: {on_time: {due: promised}, begun: {due: promised, until: work}}
    tables:
      backlog:
        columns: [opened, promised]
        rows: [[2027-01-01, 2027-01-03], [2027-01-02, 2027-01-04 02:00], [2027-01-03, 2027-01-04 02:30]]
    generators: {g: {type: table, table: backlog, since: opened, to: work}}
    steps: {work: {duration: 1 h, capacity: 1}}
  measures: {targets.on_time.share: 0.3333333333333333, targets.on_time.breaches: 2, targets.begun.breaches: 1}

- name: one who is still open at the end has missed only a moment that has passed
  model: |
    format: 1
    run: {length: 10}
    attributes: {due: 0, d: 0}
    targets: {on_time: {due: due}}
    tables: {jobs: {columns: [at, d, due], rows: [[0, 2, 5], [0, 50, -3], [0, 50, 8], [0, 50, 30]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d}}
  measures: {targets.on_time.share: 0.3333333333333333, targets.on_time.breaches: 2}

- name: products come in runs, and each change of product is a set-up
  # Of twelve, the runs are aaa bb aaa bb aa: four changes. None is of the kind c.
  model: |
    format: 1
    attributes: {kind: {options: [a, c, b]}}
    resources: {filler: {}}
    report: {by: kind}
    generators: {g: {type: demand, resource: filler, limit: 12, on_create: "kind = inTurn(a, 3, c, 0, b, 2)", to: fill}}
    steps: {fill: {duration: 1, needs: filler, setup: {by: kind, duration: 10, initial: a}}}
  measures: {resources.filler.setup: 40, run.end_time: 52, "transactions.completed[kind=b]": 4}

- name: a milestone is the first moment, even one of the clock alone
  model: |
    format: 1
    run: {length: 30}
    variables: {n: 0}
    generators: {g: {type: interarrival, every: 4, on_create: n += 1, to: out}}
    steps: {out: {type: end}}
    milestones: {third: n >= 3, noon: time() >= 12.5, always: "true"}
  measures: {milestones.third.time: 8, milestones.third.reached: 1, milestones.noon.time: 12.5, milestones.always.time: 0}

- name: a milestone is reached by work that ends at the last instant
  model: |
    format: 1
    run: {length: 5}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 5}}
    milestones: {cleared: time() > 0 && wip() == 0}
  measures: {milestones.cleared.time: 5}

- name: table functions and distributions from data
  model: |
    format: 1
    functions: {effort: {points: [[0, 0], [10, 5]], interpolation: linear, outside: nearest}}
    distributions: {fixed: {type: discrete, values: [2, 7], weights: [1, 0]}}
    run: {replications: 1, seed: 5}
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 4], [0, 99]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: effort(n) + fixed()}}
  finished: [4, 7]

- name: long stays after a warm-up are no backlog
  model: |
    format: 1
    run: {length: 150, warmup: 50}
    generators: {g: {type: interarrival, every: 1, to: stay}}
    steps: {stay: {type: delay, duration: 30.5}}
  measures: {transactions.created: 100, transactions.completed: 100, transactions.open: 30}
  no_warnings: [open_at_end]

- name: an end step times all whose branches reach it, not only those for whom it is the last
  # Patients go home after 10 and 50 minutes, while the scope of each is washed for 30.
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 100, limit: 2, to: both}}
    steps:
      both: {type: split, to: [recover, wash]}
      recover: {duration: "id() == 1 ? 10 : 50", to: home}
      home: {type: end}
      wash: {duration: 30, to: clean}
      clean: {type: end}
  measures:
    steps.home.cycle.mean: 30
    steps.home.cycle.min: 10
    steps.clean.cycle.mean: 30
    transactions.cycle.mean: 40

- name: of several branches that reach one end step, the last gives its time
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 100, limit: 1, to: all}}
    steps:
      all: {type: split, to: [quick, slow, slowest]}
      quick: {duration: 10, to: done}
      slow: {duration: 20, to: done}
      slowest: {duration: 70}
      done: {type: end}
  measures: {steps.done.cycle.mean: 20, steps.done.cycle.min: 20, transactions.cycle.mean: 70}

- name: the members of a batch that is split each count at its branches' ends
  # Made at 0 and 10, they are batched at 10. One branch ends at 15, and the other at 40.
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 10, limit: 2, to: pair}}
    steps:
      pair: {type: batch, size: 2, to: both}
      both: {type: split, to: [label, cool]}
      label: {duration: 5, to: labelled}
      labelled: {type: end}
      cool: {duration: 30}
  measures: {steps.labelled.cycle.mean: 10, steps.labelled.cycle.max: 15, transactions.cycle.mean: 35}

- name: time held back by a full ward counts against its targets
  # Four are ready for the one bed at 10. They get it at 10, 110, 210 and 310.
  model: |
    format: 1
    resources: {bed: {}}
    generators: {g: {type: interarrival, every: 1000, count: 4, limit: 4, to: treat}}
    targets: {bed_soon: {within: 150, from: ward, until: ward}}
    steps:
      treat: {duration: 10, to: ward}
      ward: {duration: 100, needs: bed, queue_limit: 0, when_full: block, target: 150}
  measures:
    steps.ward.wait.mean: 0
    steps.ward.held_back.mean: 150
    steps.ward.within_target: 0.5
    targets.bed_soon.share: 0.5
    targets.bed_soon.time.mean: 150

- name: those still held back at the end have missed a step's target once it is past
  # At 200 the first has met it, and the second, which got the bed at 110, and two more have not.
  model: |
    format: 1
    run: {length: 200}
    resources: {bed: {}}
    attributes: {kind: {options: [medical]}}
    generators: {g: {type: interarrival, every: 1000, count: 4, to: treat}}
    report: {by: [kind]}
    steps:
      treat: {duration: 10, to: ward}
      ward: {duration: 100, needs: bed, queue_limit: 0, when_full: block, target: 50, to: home}
      home: {duration: 1, capacity: 1, target: 0}
  measures:
    steps.ward.within_target: 0.25
    steps.ward.within_target[kind=medical]: 0.25
    steps.ward.entered[kind=medical]: 2
    steps.home.within_target: 1
