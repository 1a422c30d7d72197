- name: a job that needs the whole crew is not starved
  model: |
    format: 1
    run: {length: 200}
    resources: {crew: {count: 2}}
    generators:
      small: {type: interarrival, every: 6, to: one}
      big: {type: interarrival, every: 1000, start_after: 7, on_create: priority = 9, to: both}
    steps:
      one: {duration: 10, needs: crew}
      both: {duration: 5, needs: {crew: 2}}
  measures: {steps.both.finished: 1, steps.both.wait.max: 9}

- name: units are not held for a job that lacks something else
  model: |
    format: 1
    run: {length: 100}
    schedules: {never: {active: [2020-01-01]}}
    resources: {crew: {count: 2}, crane: {schedule: never}}
    generators:
      big: {type: interarrival, every: 1, limit: 1, on_create: priority = 9, to: lift}
      small: {type: interarrival, every: 1, limit: 3, to: one}
    steps:
      lift: {duration: 5, needs: {crew: 2, crane: 1}}
      one: {duration: 10, needs: crew}
  finished: [null, 10, 11, 20]

- name: staff called in by an action
  model: |
    format: 1
    variables: {staff: 1}
    resources: {nurse: {count: staff}}
    generators:
      g: {type: interarrival, every: 1, limit: 3, to: work}
    steps: {work: {duration: 10, needs: nurse, on_enter: "if (queue(work) >= 1) { staff = 3 }"}}
  finished: [10, 12, 12]

- name: random arrivals do not begin with one at time 0
  model: |
    format: 1
    run: {length: 60, replications: 400}
    generators:
      g: {type: interarrival, every: exponential(mean=20), to: out}
    steps: {out: {type: end}}
  measures: {transactions.created: [2.7, 3.3]}

- name: start_after 0 asks for one at time 0
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: exponential(mean=20), start_after: 0, limit: 1, to: out}
    steps: {out: {type: end}}
    run: {replications: 1}
  created: [0]

- name: two joins in a loop do not wait for each other
  model: |
    format: 1
    variables: {rounds: 0}
    generators:
      g: {type: interarrival, every: 1, count: 1, limit: 1, to: fork}
    steps:
      fork: {type: split, to: [draft, price, consult]}
      draft: {duration: 5, to: first}
      price: {duration: 5, to: first}
      consult: {duration: 5, to: second}
      first: {type: join, to: happy}
      happy: {type: decision, branches: [{when: "rounds > 0", to: second}, {}]}
      second: {type: join, to: draft}
  finished: [10]
  measures: {steps.happy.entered: 2}

- name: the join that has all its branches goes first, though the other has waited longer
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [draft, price, consult]}
      draft: {duration: 5, to: first}
      price: {type: subprocess, start: look_up, to: first}
      look_up: {duration: 6, inside: price}
      consult: {duration: 1, to: second}
      first: {type: join, to: check}
      check: {duration: 2, to: second}
      second: {type: join, to: happy}
      happy: {type: decision, branches: [{when: "time() > 100", to: draft}, {}]}
  finished: [8]
  measures: {steps.first.wait.max: 1, steps.second.wait.max: 7}

- name: joins in a loop go in order when a decision leaves a way in unused
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [route, price, consult]}
      route: {type: decision, branches: [{when: "id() == 1", to: short}, {to: long}]}
      short: {duration: 3, to: first}
      long: {duration: 9, to: first}
      price: {duration: 4, to: first}
      consult: {duration: 1, to: second}
      first: {type: join, to: check}
      check: {duration: 2, to: second}
      second: {type: join, to: happy}
      happy: {type: decision, branches: [{when: "time() > 100", to: route}, {}]}
  finished: [6]
  measures: {steps.happy.entered: 1}

- name: joins that wait for each other do not wait for a branch that goes elsewhere
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [draft, consult, archive]}
      archive: {duration: 50}
      draft: {duration: 5, to: first}
      consult: {duration: 1, to: second}
      first: {type: join, to: second}
      second: {type: join, to: happy}
      happy: {type: decision, branches: [{when: "time() > 100", to: draft}, {}]}
  finished: [50]
  measures: {steps.second.wait.max: 4, steps.happy.entered: 1}

- name: the first wait is scaled like the others
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: "uniform(min=8, max=8)", scale: 2, limit: 3}
    run: {replications: 1}
  created: [4, 8, 12]

- name: a target leaves out the whole cohort that is not yet due
  model: |
    format: 1
    run: {length: 10, target: 6}
    attributes: {d: 0}
    tables:
      jobs: {columns: [at, d], rows: [[0, 1], [0, 8], [7, 1], [7, 8]]}
    generators:
      g: {type: table, table: jobs, at: at, to: work}
    steps: {work: {duration: d}}
  measures: {transactions.within_target: 0.5}

- name: with nobody open, a target counts everyone
  model: |
    format: 1
    run: {length: 10, target: 6}
    attributes: {d: 0}
    tables:
      jobs: {columns: [at, d], rows: [[0, 1], [0, 8], [7, 1]]}
    generators:
      g: {type: table, table: jobs, at: at, to: work}
    steps: {work: {duration: d}}
  measures: {transactions.within_target: 0.6666666666666666}

- name: those not yet due are left out of every group, and an early loss is still a breach
  model: |
    format: 1
    run: {length: 10}
    attributes: {d: 0, ward: {options: [a, b]}}
    targets: {quick: {within: 6}}
    report: {by: ward}
    tables:
      jobs:
        columns: [at, d, ward]
        rows: [[0, 1, a], [0, 8, a], [0, 1, b], [7, 1, a], [7, 2, a], [7, 8, b]]
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps:
      work: {duration: d, to: sort}
      sort: {type: decision, branches: [{when: d == 2, to: lost}, {}]}
      lost: {type: end, outcome: abandoned}
  measures:
    targets.quick.share: 0.6666666666666666
    targets.quick.breaches: 2
    targets.quick.share[ward=a]: 0.5
    targets.quick.share[ward=b]: 1

- name: who is due is judged in the target's own working time
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00, unit: hour}
    run: {length: 34}
    schedules: {office: {active: [daily 09:00-17:00]}}
    attributes: {d: 0}
    targets: {quick: {within: 4, schedule: office}}
    tables:
      jobs: {columns: [at, d], rows: [[9, 1], [9, 6], [13, 1], [15, 1], [16, 99]]}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d}}
  measures: {targets.quick.share: 0.6666666666666666}

- name: a step's target leaves out all whose wait is not yet due
  model: |
    format: 1
    run: {length: 20}
    resources: {clerk: {}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [17], [17]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 6, needs: clerk, target: 5}}
  measures: {steps.work.within_target: 0.5}

- name: groups add up after a warm-up
  model: |
    format: 1
    run: {length: 2 wk, warmup: 1 wk}
    attributes: {kind: {options: [a, b]}}
    generators: {g: {type: interarrival, every: 1 h, to: stay}}
    steps: {stay: {type: delay, duration: 2 d}}
    report: {by: kind}
  measures: {transactions.created: 168, "transactions.created[kind=a]": 168}

- name: a batch size follows a variable
  model: |
    format: 1
    variables: {lot: 2}
    generators:
      g: {type: interarrival, every: 1, limit: 8, to: pack}
    steps: {pack: {type: batch, size: lot, on_exit: lot = 3}}
  finished: [1, 1, 4, 4, 4, 7, 7, 7]

- name: a random timeout is drawn for each batch (exact sd 2.309)
  model: |
    format: 1
    run: {replications: 1}
    generators:
      g: {type: interarrival, every: 100, limit: 500, to: tray}
    steps: {tray: {type: batch, timeout: "uniform(min=1, max=9)"}}
  measures: {transactions.cycle.sd: [2.1, 2.5]}

- name: a smaller size lets a waiting batch go, in a run without a length
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {lot: 5}
    events:
      e1: {at: 2027-01-04 00:30, do: lot = 2}
    generators: {g: {type: interarrival, every: 1, limit: 3, to: pack}}
    steps: {pack: {type: batch, size: lot}}
  finished: [30, 30, 30]

- name: a waiting batch takes a new timeout
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {longest: 1e9}
    events:
      e1: {at: 2027-01-04 00:05, do: longest = 8}
    generators: {g: {type: interarrival, every: 1, limit: 2, to: pack}}
    steps: {pack: {type: batch, timeout: longest}}
  finished: [8, 8]

- name: a random size is drawn for each batch (sizes 1 to 3, so a mean wait of 2/3)
  model: |
    format: 1
    run: {replications: 1}
    generators: {g: {type: interarrival, every: 1, limit: 1500, to: pack}}
    steps: {pack: {type: batch, size: "uniform_discr(1, 3)"}}
  measures: {steps.pack.wait.mean: [0.6, 0.73], steps.pack.wait.max: 2}

- name: chances follow their variables, and need add up only when they are used
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {replications: 1}
    variables: {a: 1, b: 0}
    events:
      e1: {at: 2027-01-04 00:02, do: a = 0}
      e2: {at: 2027-01-04 00:02, do: b = 1}
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps:
      pack: {type: decision, branches: [{chance: a}, {chance: b, to: bin}]}
      bin: {type: end, outcome: discarded}
  outcomes: [completed, completed, discarded, discarded]

- name: chances that no longer add up are an error
  model: |
    format: 1
    variables: {a: 0.5}
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {type: decision, branches: [{chance: a}, {chance: 0.5}], on_exit: a = 0.75}}
  error: {mentions: [steps.pack.branches, "1.25"]}

- name: a field hears of a variable only when the action has ended
  model: |
    format: 1
    variables: {lots: "[2]"}
    generators: {g: {type: interarrival, every: 1, limit: 5, to: pack}}
    steps: {pack: {type: batch, size: "lots[0]", on_exit: "lots[0] = 0; lots.set(0, 3)"}}
  finished: [1, 1, 4, 4, 4]

- name: a new scale applies to the rest of a gap, and 0 stops the clock
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {length: 45}
    variables: {rate: 1}
    events:
      e1: {at: 2027-01-04 00:14, do: rate = 2}
      e2: {at: 2027-01-04 00:24, do: rate = 0}
      e3: {at: 2027-01-04 00:40, do: rate = 1}
    generators: {g: {type: interarrival, every: 8, scale: rate}}
  created: [0, 8, 15, 19, 23]

- name: a generator that starts at scale 0 begins when that rises
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {rate: 0}
    events:
      e1: {at: 2027-01-04 00:20, do: rate = 2}
    generators: {g: {type: interarrival, every: 8, scale: rate, limit: 3}}
  created: [20, 24, 28]

- name: evenly spread arrivals keep in step when the scale changes
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {rate: 1}
    events:
      e1: {at: 2027-01-04 00:06, do: rate = 2}
    generators:
      g: {type: interarrival, every: 16, count: 4, spread: evenly, scale: rate, limit: 6}
  created: [0, 4, 7, 9, 11, 13]

- name: a surge inside a timetable's interval counts, spread evenly
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {length: 120, replications: 1}
    variables: {rate: 1}
    events:
      e1: {at: 2027-01-04 00:10, do: rate = 7}
      e2: {at: 2027-01-04 00:20, do: rate = 1}
    generators: {g: {type: timetable, counts: [400], interval: 60, spread: evenly, scale: rate}}
  measures: {transactions.created: 1200}

- name: a surge inside a timetable's interval counts, spread randomly
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {length: 120, replications: 1}
    variables: {rate: 1}
    events:
      e1: {at: 2027-01-04 00:10, do: rate = 7}
      e2: {at: 2027-01-04 00:20, do: rate = 1}
    generators: {g: {type: timetable, counts: [400], interval: 60, spread: randomly, scale: rate}}
  measures: {transactions.created: 1200}

- name: a surge inside a timetable's interval counts, spread poisson
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {length: 120, replications: 1}
    variables: {rate: 1}
    events:
      e1: {at: 2027-01-04 00:10, do: rate = 7}
      e2: {at: 2027-01-04 00:20, do: rate = 1}
    generators: {g: {type: timetable, counts: [400], interval: 60, spread: poisson, scale: rate}}
  measures: {transactions.created: [1080, 1320]}

- name: a generator carries on when its limit is raised
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {most: 2}
    events:
      e1: {at: 2027-01-04 00:15, do: most = 3}
      e2: {at: 2027-01-04 00:47, do: most = 5}
    generators: {g: {type: interarrival, every: 10, limit: most}}
  created: [0, 10, 20, 47, 57]

- name: a generator stops when an action says so
  model: |
    format: 1
    variables: {closing: 1e9}
    generators:
      g: {type: interarrival, every: 10, stop_after: closing, on_create: "if (id() == 3) { closing = time() }"}
  created: [0, 10, 20]

- name: a timetable that carries on passes over what it missed
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {length: 60}
    variables: {closing: 15}
    events:
      e1: {at: 2027-01-04 00:35, do: closing = 60}
    generators: {g: {type: timetable, counts: [6], interval: 60, spread: evenly, stop_after: closing}}
  created: [0, 10, 40, 50]

- name: a generator that waits for completions carries on when its limit is raised
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {most: 2}
    events:
      e1: {at: 2027-01-04 00:30, do: most = 3}
    generators: {g: {type: completion, limit: most, to: work}}
    steps: {work: {duration: 5}}
  created: [0, 5, 30]

- name: the run's target follows a variable
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    run: {target: promise}
    variables: {promise: 9}
    events:
      e1: {at: 2027-01-04 00:06, do: promise = 4}
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {duration: 4.5}}
  measures: {transactions.within_target: 0.5}

- name: a field that is worked out once refuses a variable that changes later
  model: |
    format: 1
    run: {length: span}
    variables: {span: 9}
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {on_exit: span++}}
  error: {status: 2, mentions: [run.length, steps.pack.on_exit, run.on_start]}

- name: a copy made at the start stays as it was
  model: |
    format: 1
    run: {length: first, on_start: first = span, on_end: first = 0}
    variables: {span: 9, first: 0}
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {on_exit: span++}}
  measures: {run.end_time: 9}

- name: a field that follows only variables refuses the clock
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {type: decision, branches: [{chance: "time() < 2 ? 1 : 0"}, {}]}}
  error: {status: 2, mentions: [chance, the clock]}

- name: a field that follows only variables refuses a queue
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 4, to: pack}}
    steps: {pack: {type: batch, size: queue(pack) + 1}}
  error: {status: 2, mentions: [size, queues]}

- name: a number that is drawn once cannot also follow
  model: |
    format: 1
    variables: {n: 1}
    generators: {g: {type: interarrival, every: 1, limit: poisson(n), on_create: n++}}
  error: {status: 2, mentions: [limit, drawn again]}

- name: a mistyped quoted column in SQL is an error
  model: |
    format: 1
    tables: {erp: {columns: [Run (min)], rows: [[4]]}}
    generators:
      g: {type: interarrival, every: 1, count: 1, limit: 1, to: work}
    steps: {work: {duration: "selectFirstValue('SELECT \"Run (mins)\" * 2 FROM erp')"}}
  error: {mentions: [Run (mins)]}

- name: numbers divide in SQL as they do elsewhere
  evaluate: {'selectFirstValue("SELECT ? / ?", 7, 2)': 3.5}

- name: an order that reads the clock is ambiguous
  model: |
    format: 1
    attributes: {due: 100}
    resources: {m: {}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: work}
    steps: {work: {duration: 10, needs: m, order: due - time()}}
  error: {status: 2, mentions: [order, choose, on_enter]}

- name: a deadlock is named in a run with a length
  model: |
    format: 1
    run: {length: 1000}
    resources: {a: {}, b: {}}
    generators:
      ga: {type: interarrival, every: 50, to: one}
      gb: {type: interarrival, every: 50, to: two}
    steps:
      one: {duration: 1, needs: a, queue_limit: 0, when_full: block, to: after_one}
      after_one: {type: decision, branches: [{when: "id() == 1", to: two}, {}]}
      two: {duration: 1, needs: b, queue_limit: 0, when_full: block, to: after_two}
      after_two: {type: decision, branches: [{when: "id() == 2", to: one}, {}]}
  warnings: [stranded]

- name: one branch cannot part a batch
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: lot}
    steps:
      lot: {type: batch, size: 3, to: both}
      both: {type: split, to: [paperwork, unpack]}
      paperwork: {duration: 5}
      unpack: {type: unbatch, to: inspect}
      inspect: {duration: 10, capacity: 1}
  error: {mentions: [steps.unpack, before the split]}

- name: a batch is parted after its branches have joined
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: lot}
    steps:
      lot: {type: batch, size: 3, to: both}
      both: {type: split, to: [paperwork, ready]}
      paperwork: {duration: 5, to: ready}
      ready: {type: join, to: unpack}
      unpack: {type: unbatch, to: inspect}
      inspect: {duration: 10, capacity: 1}
  finished: [15, 25, 35]

- name: a branch in a batch cannot be joined
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: both}
    steps:
      both: {type: split, to: [rack, examine]}
      rack: {type: batch, size: 2, to: analyse}
      analyse: {duration: 30, to: ready}
      examine: {duration: 5, to: ready}
      ready: {type: join, to: review}
      review: {duration: 10, capacity: 1}
  error: {mentions: [steps.ready, unbatch before]}

- name: a branch is joined once its batch has been parted
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: both}
    steps:
      both: {type: split, to: [rack, examine]}
      rack: {type: batch, size: 2, to: analyse}
      analyse: {duration: 30, to: unpack}
      unpack: {type: unbatch, to: ready}
      examine: {duration: 5, to: ready}
      ready: {type: join, to: review}
      review: {duration: 10, capacity: 1}
  finished: [40, 50]

- name: those sent elsewhere after a long wait have missed the target
  model: |
    format: 1
    resources: {bed: {}}
    targets: {admitted: {within: 30, until: ward}}
    generators:
      g: {type: interarrival, every: 1, count: 4, limit: 4, to: ward}
    steps:
      ward: {duration: 100, needs: bed, queue_limit: 2, on_reject: transfer, patience: 60, on_timeout: transfer}
      transfer: {type: end}
  measures: {targets.admitted.share: 0.25, targets.admitted.breaches: 3, targets.admitted.time.mean: 0}

- name: one who is turned away and comes back is judged by its start
  model: |
    format: 1
    resources: {bed: {}}
    targets: {admitted: {within: 30, until: ward}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: ward}
    steps:
      ward: {duration: 10, needs: bed, queue_limit: 0, on_reject: later}
      later: {type: delay, duration: 20, to: ward}
  measures: {targets.admitted.share: 1, targets.admitted.time.mean: 10}

- name: a target until a sub-process includes the wait for its first work
  model: |
    format: 1
    clock: {start: 2027-01-31 23:55}
    resources: {nurse: {}}
    targets: {seen: {within: 3, until: assessment}}
    groupings: {monthly: {period: month, step: assessment}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: assessment}
    steps:
      assessment: {type: subprocess, start: checks}
      checks: {type: subprocess, start: triage, inside: assessment, to: notes}
      triage: {duration: 10, needs: nurse, inside: checks}
      notes: {duration: 1, inside: assessment}
  measures:
    targets.seen.share: 0.5
    targets.seen.time.mean: 5
    targets.seen.share[groupings.monthly=2027-02]: 0

- name: a batch of branches ends with the sub-process that split them
  model: |
    format: 1
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: tests}
    steps:
      tests: {type: subprocess, start: both, to: review}
      both: {type: split, to: [rack, examine], inside: tests}
      rack: {type: batch, size: 2, to: analyse, inside: tests}
      analyse: {duration: 30, inside: tests}
      examine: {duration: 5, inside: tests}
      review: {duration: 10, capacity: 1}
  finished: [40, 50]
  measures: {steps.review.finished: 2, steps.tests.finished: 2}

- name: work that starts over is not productive
  model: |
    format: 1
    run: {length: 100}
    resources: {mill: {failures: {between: 60, repair: 10, basis: elapsed}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, start_after: 40, to: cut}
    steps:
      cut: {duration: 25, needs: mill, interrupted: restart}
  finished: [95]
  measures: {resources.mill.oee: 0.25, resources.mill.availability: 0.9, resources.mill.busy: 45}

- name: work that starts over loses only its time after the warm-up
  model: |
    format: 1
    run: {length: 100, warmup: 50}
    resources: {mill: {failures: {between: 60, repair: 10, basis: elapsed}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, start_after: 40, to: cut}
    steps:
      cut: {needs: mill, interrupted: restart, phases: [{duration: 5}, {duration: 20}]}
  measures: {resources.mill.oee: 0.4}

- name: empty places in a load are a loss of performance
  model: |
    format: 1
    run: {length: 100}
    resources: {oven: {failures: {between: 1000, repair: 10}}}
    generators:
      g: {type: interarrival, every: 1, count: 6, limit: 6, to: cure}
    steps:
      cure: {duration: 50, needs: oven, batch: {min: 4, max: 4, timeout: 5}}
  measures: {resources.oven.utilization: 1, resources.oven.oee: 0.75}
