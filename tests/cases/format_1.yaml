- name: a document with everything that does not move transactions
  model: |
    format: 1
    name: Counter
    note: Made-up figures.
    clock: {start: 2027-01-04 09:00, zone: Europe/Paris, unit: minute}
    run: {length: 20}
    variables: {served: {initial: 0, label: Served so far}}
    attributes: {kind: {options: [routine, urgent]}}
    statistics: {history: {type: dataset, capacity: 10}}
    resources: {clerk: {count: 1, cost_per_hour: 60, paid_for: scheduled}}
    generators:
      door: {type: timetable, interval: 10, counts: [1], first_count: 2, spread: at_start, to: pick}
    steps:
      pick: {type: decision, branches: [{to: desk, when: kind == routine, label: Routine}, {to: out}]}
      desk: {type: subprocess, start: serve, to: out, label: Front desk}
      serve:
        type: task
        inside: desk
        duration: 4
        needs: clerk
        value: va
        on_exit: served += 1; history.add(time(), served)
      out: {type: end}
    report: {interval: 10, by: [kind]}
    scenarios:
      two_clerks: {resources.clerk.count: 2}
      and_quicker: {based_on: two_clerks, steps.serve.duration: 3}
    experiments:
      sweep:
        vary: {resources.clerk.count: {from: 1, to: 5, step: 2}, steps.serve.duration: [3, 4]}
        design: one_at_a_time
        measures: [transactions.cycle.mean]
      cheapest:
        vary: {resources.clerk.count: [1, 2, 3]}
        minimize: cost.total
        subject_to: [steps.serve.wait.mean <= 1]
        trials: 3
      busiest:
        vary: {resources.clerk.count: [1, 2]}
        maximize: resources.clerk.utilization
    layout:
      generators: {door: [0, 0]}
      steps: {pick: [160, 0], desk: [320, 0], serve: [320, 20], out: [480, 0]}
      lanes: [{label: Front office, top: -100, height: 200}]
      notes: [{text: Opens at nine, at: [0, -60]}]
      collapsed: [desk]
      plots: [{title: Queue, series: [steps.serve.queue]}]
    floor:
      size: 0.8
      plan: {picture: dot, corners: [[0, 0], [20, 10]], opacity: 0.5}
      transactions:
        {icon: account, icon_by: priority, icons: {1: dot}, colour: red, colour_by: priority, colours: {1: "#102030"}}
      rooms: [{label: Office, corners: [[0, 0], [8, 6]], colour: blue, walls: false}]
      corridors: [[[0, 7], [20, 7]]]
      walls: [[[0, 8], [20, 8]]]
      doors: [[4, 8]]
      labels: [{text: Street, at: [10, 9], size: 1}]
      fixtures: [{icon: desk, at: [2, 2], size: 1.5, colour: brown}]
      places: {gone: [1, 1]}
      buffers: {gone: [[0, 0], [2, 2]]}
      generators: {door: [0, 7]}
      steps:
        serve: {waiting: [[1, 4], [7, 5]], working: [[4, 1], [7, 3]], line: [[0, 0], [1, 0]], to_scale: true}
        out: {at: [20, 7]}
      resources:
        clerk: {seats: [[1, 2]], icon: account-tie, colour: green, size: 1, walks: true}
        gone: {members: {senior: {icon: account, colour: red}}}
      stocks: {gone: {corners: [[9, 1], [12, 4]], icon: cube, colour: grey}}
      pins: [{show: steps.serve.queue, at: [15, 2], label: Queue, chart: true}]
      pictures:
        dot: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==
  finished: [4, 8, 14]
  measures: {cost.total: 20, variables.served.final: 3, statistics.history.count: 3}

- name: a formula over measures
  model: |
    format: 1
    run: {length: 2 d}
    generators: {g: {type: interarrival, every: 10, limit: 2, to: work}}
    steps: {work: {duration: 3, cost: 5}}
    measures:
      pay: {formula: cost.total, per: day, kind: money, better: less}
    report: {headline: measures.pay}
  measures: {measures.pay: 5}

- name: groupings, a census and a sweep over scenarios
  model: |
    format: 1
    run: {length: 2 d}
    resources: {bed: {}}
    generators: {g: {type: interarrival, every: 10, limit: 1, to: stay}}
    steps: {stay: {duration: 30 h, needs: bed}}
    groupings:
      weekly: {by: priority, period: week, dated: arrival, measures: transactions.completed}
      begun: {period: month, step: stay}
    report: {interval: calendar_week, distributions: true, census: "00:00"}
    scenarios: {short: {steps.stay.duration: 1 h}}
    experiments: {beds: {vary: {resources.bed.count: [1, 2]}, scenarios: short}}
  measures: {resources.bed.census.full: 1, resources.bed.census.mean: 0.5}

- name: a table from a workbook beside the model
  model: |
    format: 1
    attributes: {minutes: 0}
    tables: {orders: {file: orders.xlsx, sheet: Open, encoding: utf-8}}
    generators: {g: {type: table, table: orders, at: due, to: work}}
    steps: {work: {duration: minutes}}
  finished: [5, 17]

- name: first_count replaces a demand generator's first generation
  model: |
    format: 1
    resources: {press: {}}
    generators: {g: {type: demand, resource: press, first_count: 2, limit: 3, to: work}}
    steps: {work: {duration: 3, needs: press}}
  finished: [3, 6, 9]

- name: a dashboard changes no result
  model: |
    format: 1
    attributes: {kind: {options: [a, b]}}
    generators: {g: {type: interarrival, every: 10, limit: 2, to: work}}
    steps: {work: {duration: 3}}
    report: {by: kind}
    groupings: {kinds: {by: kind}}
    dashboard:
      controls:
        generators.g.limit: {label: Jobs, type: list, values: [1, 5]}
        steps.work.duration: {from: 0.5, to: 2, step: 0.5, multiply: true}
      tiles:
        - {measure: transactions.cycle.mean, chart: groups, by: kind, label: Lead time}
        - {measure: transactions.cycle.mean, chart: groups, grouping: kinds}
  finished: [3, 13]

- name: actual figures change no result
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 10, limit: 2, to: work}}
    steps: {work: {duration: 3}}
    actuals:
      figures: [{measure: transactions.cycle.mean, value: 4 min, tolerance: 10%, periods: 2}]
      fit: {steps.work.duration: [50%, 200%]}
  finished: [3, 13]

- name: a stoppage of one member
  model: |
    format: 1
    run: {length: 30}
    resources: {oven: {members: {old: {}, new: {}}, failures: {members: [old], between: 20, repair: 5}}}
    generators: {g: {type: interarrival, every: 10, limit: 1, to: bake}}
    steps: {bake: {duration: 3, needs: oven}}
  measures: {resources.oven.down: 5}

- name: rejects
  model: |
    format: 1
    resources: {oven: {rejects_at: [bin]}}
    generators: {g: {type: interarrival, every: 10, limit: 1, to: bake}}
    steps: {bake: {duration: 3, needs: oven, to: bin}, bin: {type: end}}
  measures: {resources.oven.quality: 0, resources.oven.oee: 0}

- name: scrap
  model: |
    format: 1
    resources: {oven: {}}
    generators: {g: {type: interarrival, every: 10, limit: 1, to: bake}}
    steps: {bake: {duration: 3, needs: oven, scrap: 0.25}}
  measures: {resources.oven.quality: 0.75, resources.oven.oee: 0.75}

# Each is paid for an hour on duty and an hour of overtime: 45 + 60, and 120 + 180.
- name: a member's own overtime rate
  model: |
    format: 1
    run: {length: 3 h}
    schedules: {list: {active: [daily 00:00-01:00]}}
    tables: {staff: {columns: [who, rate, late], rows: [[nurse, 45, 60], [doctor, "", ""]]}}
    resources:
      named:
        {schedule: list, at_shift_end: finish, cost_per_hour: 120, overtime_per_hour: 180,
         members: {nurse: {cost_per_hour: 45, overtime_per_hour: 60}, doctor: {}}}
      listed:
        {schedule: list, at_shift_end: finish, cost_per_hour: 120, overtime_per_hour: 180,
         members_from: {table: staff, name: who, cost_per_hour: rate, overtime_per_hour: late}}
    generators: {g: {type: interarrival, every: 10, count: 2, limit: 2, to: work}}
    steps: {work: {duration: 2 h, needs: {named: 1, listed: 1}}}
  measures: {resources.named.cost: 405, resources.listed.cost: 405}
