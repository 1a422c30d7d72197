- name: a step's schedule pauses work and frees its units
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:04, daily 00:10-02:00]}}
    resources: {clerk: {at_shift_end: finish}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: counter}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: file}
    steps:
      counter: {duration: 6, needs: clerk, schedule: open}
      file: {duration: 3, needs: clerk}
  finished: [12, 7]
  columns: {inactive: [6, 0]}

- name: a task without resources follows its schedule
  model: |
    format: 1
    schedules: {open: {active: [daily 00:05-00:10, daily 00:20-02:00]}}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 5], [0, 6], [10, 0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d, schedule: open}}
  finished: [10, 21, 20]

- name: a delay that ends as its schedule closes is over
  model: |
    format: 1
    schedules: {open: {active: [daily 00:05-00:10]}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: wait}}
    steps: {wait: {type: delay, duration: 5, schedule: open}}
  finished: [10]
  columns: {delay: [5], inactive: [5]}

- name: a delay is cut into its classes at the end of a run
  model: |
    format: 1
    run: {length: 8}
    schedules: {open: {active: [daily 00:05-00:10]}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: wait}}
    steps: {wait: {type: delay, duration: 50, schedule: open}}
  columns: {delay: [3], inactive: [5]}

- name: days are ambiguous under a resource's schedule
  model: |
    format: 1
    schedules: {open: {active: [Mon-Fri 09:00-17:00]}}
    resources: {clerk: {schedule: open}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 2 d, needs: clerk}}
  error: {status: 2, mentions: [workdays]}

- name: priority comes before the queue's order
  model: |
    format: 1
    resources: {clerk: {}}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d, priority], rows: [[0, 5, 0], [1, 1, 0], [2, 9, 1], [3, 1, 0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d, needs: clerk, order: d}}
  finished: [5, 15, 14, 16]

- name: the order is evaluated on arrival
  model: |
    format: 1
    resources: {clerk: {}}
    attributes: {came: 0}
    tables: {jobs: {columns: [at], rows: [[0], [1], [2], [3]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, on_enter: came = time(), order: -came}}
  finished: [5, 20, 15, 10]

- name: a priority set on entering counts, and may be negative or a fraction
  model: |
    format: 1
    resources: {clerk: {}}
    attributes: {p: 0}
    tables: {jobs: {columns: [at, p], rows: [[0, 0], [1, -1], [2, 0], [3, 0.5]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, on_enter: priority = p}}
  finished: [5, 20, 15, 10]

- name: rank decides between steps
  model: |
    format: 1
    resources: {clerk: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: low}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: low}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, to: high}
    steps:
      low: {duration: 5, needs: clerk}
      high: {duration: 5, needs: clerk, rank: 1}
  finished: [5, 15, 10]

- name: priority comes before rank
  model: |
    format: 1
    resources: {clerk: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: low}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: high}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, on_create: priority = 1, to: low}
    steps:
      low: {duration: 5, needs: clerk}
      high: {duration: 5, needs: clerk, rank: 1}
  finished: [5, 15, 10]

- name: a head that lacks only more units has the idle ones held for it
  model: |
    format: 1
    resources: {clerk: {count: 2}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: small}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, on_create: priority = 9, to: big}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, to: small}
    steps:
      small: {duration: 5, needs: clerk}
      big: {duration: 1, needs: {clerk: 2}}
  finished: [5, 6, 11]
  measures: {resources.clerk.idle: 10}

- name: one who has kept the unit does not wait behind those who lack it
  model: |
    format: 1
    resources: {bed: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: admit}
      b: {type: interarrival, every: 1, limit: 1, start_after: 2, to: treat}
    steps:
      admit: {duration: 1, needs: bed, keep: [bed], to: rest}
      rest: {type: delay, duration: 3, to: treat}
      treat: {duration: 1, needs: bed, patience: 10}
  finished: [5, 6]

- name: paused work goes ahead of another step's unstarted work that came later
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:04, daily 00:10-02:00]}}
    resources: {clerk: {schedule: open}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: first}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: other}
    steps:
      other: {duration: 3, needs: clerk}
      first: {duration: 6, needs: clerk}
  finished: [12, 15]

- name: equal priority is not displaced
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 1], [1, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, preempt: true}}
  finished: [5, 10]

- name: preempt is an expression
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1], [2, 2]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, preempt: priority > 1}}
  finished: [15, 12, 7]
  columns: {resource_wait: [10, 6, 0]}
  measures: {steps.work.wait.mean: 2}

- name: the lowest priority is displaced, then the latest started
  model: |
    format: 1
    resources: {clerk: {count: 3}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 0], [2, 1], [3, 2]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 10, needs: clerk, preempt: true}}
  finished: [10, 18, 12, 13]

- name: displacements nest
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1], [2, 2]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, preempt: true}}
  finished: [15, 11, 7]

- name: work that ends now is not displaced
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [5, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, preempt: true}}
  finished: [5, 10]

- name: nothing is displaced unless that lets the urgent one start
  model: |
    format: 1
    resources: {doctor: {}, room: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: phone}
      b: {type: interarrival, every: 1, limit: 1, on_create: priority = 5, to: clean}
      c: {type: interarrival, every: 1, limit: 1, start_after: 1, on_create: priority = 1, to: consult}
    steps:
      phone: {duration: 10, needs: doctor}
      clean: {duration: 4, needs: room}
      consult: {duration: 2, needs: {doctor: 1, room: 1}, preempt: true}
  finished: [12, 4, 6]

- name: a free alternative is taken before anything is displaced
  model: |
    format: 1
    resources: {senior: {}, junior: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: [senior, junior], preempt: true}}
  finished: [5, 6]
  measures: {resources.senior.busy: 5, resources.junior.busy: 5, transactions.resource_wait.mean: 0}

- name: a small job is spared when a larger one must go anyway
  model: |
    format: 1
    resources: {bay: {count: 3}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: two}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: one}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, on_create: priority = 1, to: urgent}
      d: {type: interarrival, every: 1, limit: 1, start_after: 2, to: one}
    steps:
      two: {duration: 10, needs: {bay: 2}}
      one: {duration: 10, needs: bay}
      urgent: {duration: 4, needs: {bay: 2}, preempt: true}
  finished: [14, 11, 6, 21]

- name: one displacement that frees both resources is enough
  model: |
    format: 1
    resources: {doctor: {}, room: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: {doctor: 1, room: 1}, preempt: true}}
  finished: [10, 6]

- name: displacement frees a place under a capacity
  model: |
    format: 1
    resources: {clerk: {count: 5}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, capacity: 1, preempt: true}}
  finished: [10, 6]
  columns: {blocked: [5, 0]}

- name: one who can displace is not waiting, and the displaced is not rejected
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 5, needs: clerk, queue_limit: 0, preempt: true}}
  finished: [10, 6]
  outcomes: [completed, completed]

- name: overtime is not taken over by displacing it
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:04, daily 00:20-02:00]}}
    resources: {clerk: {schedule: open, at_shift_end: finish}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [5, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 10, needs: clerk, preempt: true}}
  finished: [10, 30]

- name: one who is blocked has no work to displace
  model: |
    format: 1
    resources: {one: {}, two: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: second}
      b: {type: interarrival, every: 1, limit: 1, to: first}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, on_create: priority = 1, to: urgent}
    steps:
      first: {duration: 1, needs: one, to: second}
      second: {duration: 5, needs: two, queue_limit: 0, when_full: block}
      urgent: {duration: 1, needs: one, preempt: true}
  finished: [5, 10, 6]

- name: cost and on_exit are skipped on rejection and timeout
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: work}}
    steps:
      work: {duration: 9, needs: clerk, queue_limit: 1, patience: 2, cost: 5, on_exit: 'traceln(id())', on_reject: other, on_timeout: other}
      other: {duration: 1}
  finished: [9, 3, 1]
  outcomes: [completed, completed, completed]
  trace: ["1"]
  columns: {cost: [5, 0, 0], resource_wait: [0, 2, 0]}
  measures: {cost.total: 5, steps.work.abandoned: 1, steps.work.rejected: 1, transactions.abandoned: 0, transactions.rejected: 0}

- name: patience runs through inactive time, and an opening at that instant wins
  model: |
    format: 1
    schedules: {open: {active: [daily 00:10-02:00]}}
    resources: {clerk: {count: 2, schedule: open}}
    attributes: {p: 0}
    tables: {jobs: {columns: [at, p], rows: [[0, 9], [0, 10]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 1, needs: clerk, patience: p}}
  finished: [9, 11]
  outcomes: [abandoned, completed]
  columns: {inactive: [9, 10]}

- name: patience from an earlier visit does not end a later one
  model: |
    format: 1
    resources: {clerk: {}, absent: {count: 0}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: first}}
    steps:
      first: {duration: 1, needs: clerk, patience: 5, to: second}
      second: {duration: 1, needs: absent, patience: 20}
  finished: [21, 22]

- name: one who gives up and goes elsewhere still keeps its unit
  model: |
    format: 1
    resources: {bed: {}, absent: {count: 0}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: admit}}
    steps:
      admit: {duration: 1, needs: bed, keep: [bed], to: work}
      work: {duration: 1, needs: absent, patience: 2, release: [bed], on_timeout: rest}
      rest: {type: delay, duration: 4}
  finished: [7, 14]

- name: with nobody on duty a queue limit of nothing rejects
  model: |
    format: 1
    schedules: {open: {active: [daily 00:10-02:00]}}
    resources: {clerk: {schedule: open}}
    tables: {jobs: {columns: [at], rows: [[9], [10]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 1, needs: clerk, queue_limit: 0}}
  outcomes: [rejected, completed]

- name: a full queue blocks at the generator
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 4, limit: 4, to: work}}
    steps: {work: {duration: 5, needs: clerk, queue_limit: 1, when_full: block}}
  finished: [5, 10, 15, 20]
  columns: {blocked: [0, 0, 5, 10], resource_wait: [0, 5, 5, 5]}
  measures: {steps.work.queue.max: 1, steps.work.wait.max: 5}

- name: the blocked are admitted by priority, then by time blocked
  model: |
    format: 1
    resources: {clerk: {}}
    tables: {jobs: {columns: [at, priority], rows: [[0, 0], [1, 0], [2, 0], [3, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: walk}}
    steps:
      walk: {type: delay, duration: 1, to: work}
      work: {duration: 10, needs: clerk, queue_limit: 0, when_full: block}
  finished: [11, 31, 41, 21]
  columns: {blocked: [0, 19, 28, 7], delay: [1, 1, 1, 1]}

- name: blocking reaches back through a decision
  model: |
    format: 1
    resources: {one: {}, two: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: first}}
    steps:
      first: {duration: 1, needs: one, to: pick}
      pick: {type: decision, branches: [{to: second, when: id() < 3}, {to: out}]}
      second: {duration: 5, needs: two, queue_limit: 0, when_full: block}
      out: {type: end}
  finished: [6, 11, 7]
  measures: {resources.one.blocked: 4, steps.pick.entered: 3, steps.second.entered: 2}

- name: one who is blocked keeps its place under a capacity
  model: |
    format: 1
    resources: {two: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: first}}
    steps:
      first: {duration: 1, capacity: 1, on_start: 'traceln(time())', to: second}
      second: {duration: 5, needs: two, queue_limit: 0, when_full: block}
  trace: ["0", "1", "6"]

- name: a chain of blocked steps all moves in one instant
  model: |
    format: 1
    resources: {one: {}, two: {}, three: {}}
    generators: {g: {type: interarrival, every: 1, count: 4, limit: 4, to: first}}
    steps:
      first: {duration: 1, needs: one, on_start: 'traceln(time())', to: second}
      second: {duration: 1, needs: two, queue_limit: 0, when_full: block, to: third}
      third: {duration: 10, needs: three, queue_limit: 0, when_full: block}
  finished: [12, 22, 32, 42]
  trace: ["0", "1", "2", "12"]

- name: a place freed at the same instant blocks nobody
  model: |
    format: 1
    resources: {one: {}, two: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: first}}
    steps:
      first: {duration: 2, needs: one, to: second}
      second: {duration: 2, needs: two, queue_limit: 0, when_full: block}
  finished: [4, 6, 8]
  measures: {resources.one.blocked: 0, transactions.blocked.mean: 0}

- name: one unit serves two steps with no room between them
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: first}}
    steps:
      first: {duration: 1, needs: clerk, to: second}
      second: {duration: 2, needs: clerk, queue_limit: 0, when_full: block}
  finished: [3]

- name: giving up makes room for one who is blocked
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: work}}
    steps: {work: {duration: 10, needs: clerk, queue_limit: 1, when_full: block, patience: 6}}
  finished: [10, 6, 20]
  columns: {blocked: [0, 0, 6], resource_wait: [0, 6, 4]}

- name: one who is blocked is admitted when the shift opens
  model: |
    format: 1
    schedules: {open: {active: [daily 00:10-02:00]}}
    resources: {one: {}, two: {schedule: open}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: first}}
    steps:
      first: {duration: 1, needs: one, to: second}
      second: {duration: 2, needs: two, queue_limit: 0, when_full: block}
  finished: [12]
  measures: {resources.one.blocked: 9}

- name: finished work that is blocked is not done again after a shift's end
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:04, daily 00:30-02:00]}}
    resources: {one: {schedule: open}, two: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: first}}
    steps:
      first: {duration: 1, needs: one, to: second}
      second: {duration: 10, needs: two, queue_limit: 0, when_full: block}
  finished: [11, 21]
  measures: {resources.one.working: 2, resources.one.busy: 4}

- name: a step's target counts those that are due, whether they left or not
  model: |
    format: 1
    run: {length: 10}
    resources: {clerk: {}}
    tables: {jobs: {columns: [at], rows: [[0], [1], [8], [9]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 50, needs: clerk, queue_limit: 2, target: 3}}
  measures: {steps.work.within_target: 0.5}

- name: a wait equal to the target meets it
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: work}}
    steps: {work: {duration: 3, needs: clerk, target: 3}}
  measures: {steps.work.within_target: 0.6666666666666666}

- name: wrap-up is busy time, but not the transaction's
  model: |
    format: 1
    run: {length: 20}
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: work}}
    steps:
      work: {duration: 4, after: 2, needs: clerk, to: walk}
      walk: {type: delay, duration: 1}
  finished: [5, 11]
  columns: {work: [4, 4], resource_wait: [0, 6]}
  measures: {resources.clerk.busy: 12, transactions.wip.mean: 0.8, steps.work.work.mean: 4}

- name: wrap-up goes on as overtime
  model: |
    format: 1
    run: {length: 20}
    schedules: {open: {active: [daily 00:00-00:05]}}
    resources: {clerk: {schedule: open, at_shift_end: finish}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 4, after: 3, needs: clerk}}
  measures: {resources.clerk.busy: 5, resources.clerk.overtime: 2}

- name: a released cubicle is cleaned before the next has it
  model: |
    format: 1
    resources: {cubicle: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: assess}}
    steps:
      assess: {duration: 1, needs: cubicle, keep: [cubicle], to: discharge}
      discharge: {duration: 2, release: [cubicle], after: 5}
  finished: [3, 11]

- name: a transaction waits for its own wrap-up
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: first}}
    steps:
      first: {duration: 1, after: 3, needs: clerk, to: second}
      second: {duration: 1, needs: clerk}
  finished: [5]

- name: overflow prefers the first resource, and wins over patience
  model: |
    format: 1
    resources: {sales: {}, support: {}}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 3], [0, 10], [1, 10]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: d, needs: sales, patience: 3, overflow: [{after: 3, needs: support}]}}
  finished: [3, 13, 14]
  measures: {resources.sales.busy: 13, resources.support.busy: 10}

- name: overflow in stages, each by its own wait
  model: |
    format: 1
    resources: {sales: {}, support: {}, manager: {}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 20, needs: sales, overflow: [{after: 3, needs: support}, {after: 8, needs: manager}]}}
  finished: [20, 23, 29]

- name: overflow takes a unit that is freed later
  model: |
    format: 1
    resources: {sales: {}, support: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: work}
      b: {type: interarrival, every: 1, limit: 1, to: help}
      c: {type: interarrival, every: 1, limit: 1, start_after: 1, to: work}
    steps:
      work: {duration: 20, needs: sales, overflow: [{after: 3, needs: support}]}
      help: {duration: 7, needs: support}
  finished: [20, 7, 27]

- name: overflow serves while the first resource is off duty
  model: |
    format: 1
    schedules: {late: {active: [daily 01:00-02:00]}}
    resources: {sales: {schedule: late}, support: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 2, needs: sales, overflow: [{after: 3, needs: support}]}}
  finished: [5]

- name: each unit remembers its own set-up
  model: |
    format: 1
    resources: {press: {count: 2}}
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 1], [0, 2], [20, 2], [30, 1], [40, 3]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 2, needs: press, setup: {by: n, duration: 5}}}
  finished: [7, 7, 22, 32, 47]

- name: a set-up is not repeated after a pause
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:06, daily 00:10-02:00]}}
    resources: {press: {schedule: open}}
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: work}}
    steps: {work: {duration: 2, needs: press, setup: {by: n, duration: 5}}}
  finished: [11]

- name: a set-up belongs to the unit, whichever step it worked in
  model: |
    format: 1
    attributes: {product: {options: [bolt, nut]}}
    resources: {press: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: first}}
    steps:
      first: {duration: 1, needs: press, setup: {by: product, duration: 5}, to: second}
      second: {duration: 1, needs: press, setup: {by: product, duration: 5}}
  finished: [7]

- name: an oven's load holds one product
  model: |
    format: 1
    resources: {oven: {}}
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 1], [1, 2], [2, 2], [3, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: bake}}
    steps: {bake: {duration: 10, needs: oven, batch: {min: 2, max: 3, by: n}}}
  finished: [22, 12, 12, 22]
  measures: {resources.oven.busy: 20, steps.bake.finished: 4}

- name: an oven that timed out while busy takes all who wait by then
  model: |
    format: 1
    resources: {oven: {}}
    tables: {jobs: {columns: [at], rows: [[0], [3], [11]]}}
    generators: {g: {type: table, table: jobs, at: at, to: bake}}
    steps: {bake: {duration: 10, needs: oven, batch: {min: 3, max: 4, timeout: 2}}}
  finished: [12, 22, 22]
  measures: {steps.bake.wait.mean: 4}

- name: an oven's load pauses as one, and takes nobody in on resuming
  model: |
    format: 1
    schedules: {open: {active: [daily 00:00-00:06, daily 00:10-02:00]}}
    resources: {oven: {schedule: open}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [7], [8]]}}
    generators: {g: {type: table, table: jobs, at: at, to: bake}}
    steps: {bake: {duration: 10, needs: oven, batch: {min: 2, max: 4}}}
  finished: [14, 14, 24, 24]
  columns: {work: [10, 10, 10, 10], inactive: [4, 4, 3, 2]}

- name: those who gave up do not count towards an oven's load
  model: |
    format: 1
    resources: {oven: {}}
    tables: {jobs: {columns: [at], rows: [[0], [5], [6]]}}
    generators: {g: {type: table, table: jobs, at: at, to: bake}}
    steps: {bake: {duration: 10, needs: oven, patience: 3, batch: {min: 2}}}
  finished: [3, 16, 16]

- name: an oven's load leaves singly, and shares the oven's cost
  model: |
    format: 1
    clock: {unit: hour}
    resources: {oven: {cost_per_hour: 6, cost_per_use: 2}, clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: bake}}
    steps:
      bake: {duration: 1, needs: oven, batch: {min: 2}, on_exit: 'traceln(id())', to: pack}
      pack: {duration: 1, needs: clerk}
  finished: [2, 3]
  trace: ["1", "2"]
  columns: {cost: [4, 4]}

- name: work that can never be done in one shift is named, and stops a run that has no length
  model: |
    format: 1
    schedules: {days: {active: daily 08:00-16:00}}
    resources: {oven: {schedule: days}}
    generators: {g: {type: interarrival, every: 5 d, limit: 1, to: cure}}
    steps: {cure: {duration: 9 h, needs: oven, interrupted: restart}}
  error: {status: 1, mentions: [steps.cure.interrupted, transaction 1, begun again 400 times]}

- name: with a length, the same work is warned of
  model: |
    format: 1
    run: {length: 11 d}
    schedules: {days: {active: daily 08:00-16:00}}
    resources: {oven: {schedule: days}}
    generators: {g: {type: interarrival, every: 5 d, limit: 1, to: cure}}
    steps: {cure: {duration: 9 h, needs: oven, interrupted: restart}}
  warnings: [restarting]

- name: work that resumes may be interrupted for years
  model: |
    format: 1
    schedules: {days: {active: daily 08:00-16:00}}
    resources: {oven: {schedule: days}}
    generators: {g: {type: interarrival, every: 5 d, limit: 1, to: cure}}
    steps: {cure: {duration: 4000 h, needs: oven}}
  finished: [719520]  # 16:00 on the 500th day
  no_warnings: [restarting]
