- name: attribute_change first sees the value when it begins
  model: |
    format: 1
    run: {length: 40}
    variables: {x: 0}
    events: {tick: {at: [daily 00:05, daily 00:20], do: x += 1}}
    generators: {g: {type: attribute_change, watch: x, start_after: 10, to: out}}
    steps: {out: {type: end}}
  created: [20]

- name: attribute_change watches an option, and sees its own transactions' changes
  model: |
    format: 1
    run: {length: 40}
    variables: {light: {options: [off_duty, on_duty]}}
    events: {tick: {at: [daily 00:05], do: light = on_duty}}
    generators: {g: {type: attribute_change, watch: light, to: work}}
    steps: {work: {duration: 3, on_exit: light = off_duty}}
  created: [5, 8]

- name: a condition on the clock fires at the exact moment
  model: |
    format: 1
    run: {length: 40}
    generators: {g: {type: attribute_change, when: time() >= 12.5, to: out}}
    steps: {out: {type: end}}
  created: [12.5]

- name: completion counts any way of leaving
  model: |
    format: 1
    run: {length: 7}
    resources: {absent: {count: 0}}
    generators: {g: {type: completion, start_after: 1, to: work}}
    steps: {work: {duration: 1, needs: absent, patience: 2}}
  created: [1, 3, 5]

- name: completion waits only for its own transactions, batched or not
  model: |
    format: 1
    run: {length: 12}
    generators:
      other: {type: interarrival, every: 4, start_after: 2, to: fill}
      g: {type: completion, to: fill}
    steps:
      fill: {type: batch, size: 2, to: work}
      work: {duration: 1}
  created: [0, 2, 3, 6, 7, 10, 11]

- name: a completion generator's schedule gates only the start
  model: |
    format: 1
    run: {length: 12}
    schedules: {open: {active: [daily 00:00-00:01]}}
    generators: {g: {type: completion, count: 3, schedule: open, suppress_unless: wip() < 2, to: work}}
    steps: {work: {duration: 2 * id()}}
  created: [0, 0, 2]

- name: completion stops at its time
  model: |
    format: 1
    generators: {g: {type: completion, stop_after: 6, to: work}}
    steps: {work: {duration: 2}}
  created: [0, 2, 4]

- name: demand replaces one that left without taking the resource
  model: |
    format: 1
    run: {length: 9}
    resources: {press: {}}
    generators: {g: {type: demand, resource: press, to: walk}}
    steps:
      walk: {type: delay, duration: 2, to: pick}
      pick: {type: decision, branches: [{to: bin, when: id() == 1}, {to: work}]}
      bin: {type: end, outcome: discarded}
      work: {duration: 3, needs: press, to: pack}
      pack: {type: delay, duration: 20}
  created: [0, 2, 7]

- name: demand leaves a unit to work that already waits
  model: |
    format: 1
    run: {length: 9}
    resources: {press: {}}
    generators:
      orders: {type: interarrival, every: 1, count: 2, limit: 2, to: work}
      g: {type: demand, resource: press, to: work}
    steps: {work: {duration: 3, needs: press}}
  created: [0, 0, 6]

- name: demand takes neither a kept unit nor one in wrap-up for idle
  model: |
    format: 1
    run: {length: 13}
    resources: {press: {}}
    generators: {g: {type: demand, resource: press, to: work}}
    steps:
      work: {duration: 1, needs: press, keep: [press], to: cool}
      cool: {duration: 2, release: [press], after: 3}
  created: [0, 6, 12]

- name: a limit of nothing makes nothing
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 0, to: out}}
    steps: {out: {type: end}}
  created: []
  measures: {run.end_time: 0, transactions.created: 0, transactions.wip.mean: null}

- name: an endless span holds one generation
  model: |
    format: 1
    generators: {g: {type: interarrival, every: infinity, count: 2, limit: 5, to: out}}
    steps: {out: {type: end}}
  created: [0, 0]

- name: a count is evaluated for each generation, and may be nothing
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 2, count: time() % 4, first_count: 1, stop_after: 7, to: out}}
    steps: {out: {type: end}}
  created: [0, 2, 2, 6, 6]

- name: a limit keeps the spacing of an even spread
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 10, count: 5, spread: evenly, limit: 3, to: out}}
    steps: {out: {type: end}}
  created: [0, 2, 4]
  no_warnings: [discarded_arrivals]

- name: a stop time cuts a span short
  model: |
    format: 1
    generators: {g: {type: timetable, interval: 10, counts: [5], spread: evenly, stop_after: 4, to: out}}
    steps: {out: {type: end}}
  created: [0, 2]
  no_warnings: [discarded_arrivals]

- name: a forced generation that lands after the stop time is not made
  model: |
    format: 1
    schedules: {open: {active: [daily 00:07-02:00]}}
    generators: {g: {type: interarrival, every: 10, schedule: open, force_into_active: true, stop_after: 5, to: out}}
    steps: {out: {type: end}}
  created: []

- name: spans run on through inactive time
  model: |
    format: 1
    run: {length: 20}
    schedules: {open: {except: [daily 00:02-00:10]}}
    generators: {g: {type: interarrival, every: 4, start_after: 1, schedule: open, to: out}}
    steps: {out: {type: end}}
  created: [1, 13, 17]

- name: a timetable begins when its generator does, and evaluates each entry at its time
  model: |
    format: 1
    generators: {g: {type: timetable, start_after: 3, interval: 10, counts: [1, time() - 11], spread: at_start, repeat: false, to: out}}
    steps: {out: {type: end}}
  created: [3, 13, 13]

- name: a day's timetable keeps the wall clock when the clocks go back
  model: |
    format: 1
    clock: {start: 2027-10-31 00:00, zone: Europe/London, unit: hour}
    run: {length: 30}
    generators: {g: {type: timetable, anchor: day, interval: 12 h, counts: [1, 1], spread: at_start, to: out}}
    steps: {out: {type: end}}
  created: [0, 13, 25]

- name: an anchored table must span its day
  model: |
    format: 1
    run: {length: 30}
    generators: {g: {type: timetable, anchor: day, interval: 1 h, counts: [1, 1], spread: at_start, to: out}}
    steps: {out: {type: end}}
  error: {status: 2, mentions: [generators.g]}

- name: a timetable must say how it spreads
  model: |
    format: 1
    run: {length: 30}
    generators: {g: {type: timetable, interval: 10, counts: [1, 1], to: out}}
    steps: {out: {type: end}}
  error: {status: 2, mentions: [spread]}

- name: a poisson timetable is scaled, and loses only its inactive arrivals
  model: |
    format: 1
    run: {length: 60, replications: 1}
    schedules: {open: {active: [daily 00:00-00:15]}}
    generators: {g: {type: timetable, interval: 1 h, counts: [2000], scale: 2, spread: poisson, schedule: open, to: out}}
    steps: {out: {type: end}}
  measures: {generators.g.created: [860, 1140], generators.g.discarded_inactive: [2750, 3250]}

- name: an event generator misses what occurs before it begins, and sees the event's action
  model: |
    format: 1
    run: {length: 40}
    variables: {n: 0}
    events: {tick: {at: [daily 00:05, daily 00:10, daily 00:20], do: n += 1}}
    generators: {g: {type: event, event: tick, start_after: 10, count: n, to: out}}
    steps: {out: {type: end}}
  created: [10, 10, 20, 20, 20]

- name: a generator that is switched off needs no run length
  model: |
    format: 1
    generators:
      idle: {type: interarrival, every: 1, active: false, to: out}
      g: {type: interarrival, every: 1, limit: 1, to: out}
    steps: {out: {type: end}}
  created: [0]

- name: a generator whose schedule has ended does not hang a run
  model: |
    format: 1
    schedules: {open: {until: 2027-01-04}}
    generators: {g: {type: interarrival, every: 10 h, limit: 9, schedule: open, to: out}}
    steps: {out: {type: end}}
  created: [0, 600, 1200]
  measures: {run.end_time: 1200}

- name: a generator that is suppressed for ever does not hang a run
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1 h, limit: 9, suppress_unless: time() < 90, to: out}}
    steps: {out: {type: end}}
  created: [0, 60]

- name: an attribute's initial value is worked out for each transaction, before on_create
  model: |
    format: 1
    attributes: {born: time(), twice: 0}
    generators: {g: {type: interarrival, every: 3, limit: 2, on_create: twice = 2 * born, to: out}}
    steps: {out: {type: end}}
  columns: {born: [0, 3], twice: [0, 6], generator: [g, g]}

- name: names may be in any script, and each section has its own
  model: |
    format: 1
    resources: {касса: {}}
    generators: {касса: {type: interarrival, every: 1, count: 2, limit: 2, to: касса}}
    steps: {касса: {duration: 2, needs: касса}}
  measures: {resources.касса.busy: 4, steps.касса.wait.max: 2, generators.касса.created: 2}

- name: a repeated key is an error
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: work}}
    steps: {work: {duration: 1, duration: 2}}
  error: {status: 2, mentions: [duration]}
