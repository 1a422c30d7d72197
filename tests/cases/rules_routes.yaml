- name: a decision that no branch fits is an error
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: pick}}
    steps:
      pick: {type: decision, branches: [{to: out, when: id() > 5}]}
      out: {type: end}
  error: {status: 1, mentions: [pick]}

- name: the first true branch wins, and the rest branch may stand anywhere
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: pick}}
    steps:
      pick: {type: decision, branches: [{to: rest}, {to: one, when: id() > 2}, {to: two, when: id() > 1}]}
      rest: {duration: 9}
      one: {duration: 1}
      two: {duration: 2}
  finished: [9, 2, 1]

- name: a chance of nothing is never taken
  model: |
    format: 1
    run: {replications: 1}
    generators: {g: {type: interarrival, every: 1, count: 500, limit: 500, to: pick}}
    steps:
      pick: {type: decision, branches: [{to: never, chance: 0}, {to: always}]}
      never: {type: end}
      always: {type: end}
  measures: {steps.never.entered: 0, steps.always.entered: 500}

- name: pick all runs every true branch, and the rest branch only if none is
  model: |
    format: 1
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 3], [0, 1], [0, 0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: pick}}
    steps:
      pick: {type: decision, pick: all, branches: [{to: short, when: n > 0}, {to: long, when: n > 1}, {to: rest}]}
      short: {duration: 1, to: meet}
      long: {duration: 5, to: meet}
      rest: {duration: 9, to: meet}
      meet: {type: join, to: last}
      last: {duration: 1}
  finished: [6, 2, 10]
  measures: {steps.last.entered: 3, steps.rest.entered: 1}

- name: without a join a transaction ends with its last branch, and has its classes
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [slow, quick]}
      slow: {type: delay, duration: 5, cost: 1}
      quick: {duration: 2, cost: 2}
  finished: [5]
  columns: {delay: [5], work: [0], cost: [3]}
  measures: {transactions.completed: 1, transactions.wip.max: 1}

- name: the last branch keeps what came before the split, and its waits
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: before}}
    steps:
      before: {type: delay, duration: 4, to: fork}
      fork: {type: split, copies: 2, to: work}
      work: {duration: 3, needs: clerk, to: meet}
      meet: {type: join}
  columns: {delay: [4], work: [3], resource_wait: [3], blocked: [0]}

- name: branches share their attributes
  model: |
    format: 1
    attributes: {n: 0}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, copies: 3, to: work}
      work: {duration: 1, on_exit: n += 1, to: meet}
      meet: {type: join, to: last}
      last: {duration: n}
  finished: [4]

- name: a unit kept in one branch is released in another
  model: |
    format: 1
    resources: {bed: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: fork}}
    steps:
      fork: {type: split, to: [admit, wait]}
      admit: {duration: 1, needs: bed, keep: [bed], to: meet}
      wait: {type: delay, duration: 4 * id(), release: [bed], to: rest}
      rest: {type: delay, duration: 10, to: meet}
      meet: {type: join}
  finished: [14, 18]
  measures: {resources.bed.busy: 8}

- name: a branch that ends does not free the transaction's kept unit
  model: |
    format: 1
    resources: {bed: {}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: admit}}
    steps:
      admit: {duration: 0, needs: bed, keep: [bed], to: fork}
      fork: {type: split, to: [quick, slow]}
      quick: {duration: 1}
      slow: {duration: 5}
  finished: [5, 10]

- name: a join does not wait for a branch that cannot come
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [one, two, aside]}
      one: {duration: 1, to: meet}
      two: {duration: 2, to: meet}
      aside: {duration: 20}
      meet: {type: join, on_exit: 'traceln(time())'}
  trace: ["2"]
  finished: [20]

- name: a join opens once the other branch turns away
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [one, two]}
      one: {duration: 1, to: meet}
      two: {duration: 3, to: pick}
      pick: {type: decision, branches: [{to: meet, when: id() > 5}, {to: aside}]}
      aside: {duration: 20}
      meet: {type: join, to: last}
      last: {duration: 1, on_exit: 'traceln(time())'}
  trace: ["4"]
  finished: [23]

- name: a join waits for a branch that may come by a timeout
  model: |
    format: 1
    resources: {absent: {count: 0}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [one, two]}
      one: {duration: 1, to: meet}
      two: {duration: 3, needs: absent, patience: 6, on_timeout: meet}
      meet: {type: join, to: last}
      last: {duration: 1}
  finished: [7]
  measures: {steps.last.entered: 1}

- name: a split and join inside a loop
  model: |
    format: 1
    attributes: {n: 0}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [one, two], on_enter: n += 1}
      one: {duration: 1, to: meet}
      two: {duration: 3, to: meet}
      meet: {type: join, to: again}
      again: {type: decision, branches: [{to: fork, when: n < 3}, {to: out}]}
      out: {type: end}
  finished: [9]
  measures: {steps.again.entered: 3, steps.out.entered: 1}

- name: an inner join in a loop does not wait for the outer branch
  model: |
    format: 1
    attributes: {n: 0}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: outer}}
    steps:
      outer: {type: split, to: [inner, long], on_enter: n += 1}
      inner: {type: split, to: [one, two]}
      one: {duration: 1, to: near}
      two: {duration: 2, to: near}
      near: {type: join, on_exit: 'traceln(time())', to: far}
      long: {duration: 10, to: far}
      far: {type: join, to: again}
      again: {type: decision, branches: [{to: outer, when: n < 2}, {to: out}]}
      out: {type: end}
  trace: ["2", "12"]
  finished: [20]

- name: a branch that goes straight to the join waits for those not yet sent
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [meet, work]}
      work: {duration: 3, to: meet}
      meet: {type: join, to: last}
      last: {duration: 1}
  finished: [4]
  measures: {steps.last.entered: 1}

- name: a transaction that never split passes a join
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: meet}}
    steps: {meet: {type: join, to: last}, last: {duration: 1}}
  finished: [1]

- name: a completion generator waits for every branch
  model: |
    format: 1
    run: {length: 11}
    generators: {g: {type: completion, to: fork}}
    steps:
      fork: {type: split, to: [quick, slow]}
      quick: {duration: 1}
      slow: {duration: 5}
  created: [0, 5, 10]

- name: batches form by attribute
  model: |
    format: 1
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 1], [1, 2], [2, 2], [3, 1], [4, 3]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fill}}
    steps: {fill: {type: batch, size: 2, by: n, timeout: 6}}
  finished: [3, 2, 2, 3, 10]

- name: a batch leaves at an event, and an empty one makes nothing
  model: |
    format: 1
    events: {van: {at: [daily 00:05, daily 00:10, daily 00:20]}}
    tables: {jobs: {columns: [at], rows: [[0], [1], [12], [20]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fill}}
    steps:
      fill: {type: batch, event: van, to: drive}
      drive: {type: delay, duration: 1, on_exit: 'traceln(time())'}
  finished: [6, 6, 21, 1446]
  trace: ["6", "21", "1446"]

- name: a batch times out before an arrival of that instant
  model: |
    format: 1
    tables: {jobs: {columns: [at], rows: [[0], [5]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fill}}
    steps: {fill: {type: batch, size: 2, timeout: 5}}
  finished: [5, 10]

- name: a full batch's timeout does not send the next one early
  model: |
    format: 1
    tables: {jobs: {columns: [at], rows: [[0], [1], [3]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fill}}
    steps: {fill: {type: batch, size: 2, timeout: 5}}
  finished: [1, 1, 8]

- name: a batch has its first member's attributes, and members get their own back
  model: |
    format: 1
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 4], [1, 9]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fill}}
    steps:
      fill: {type: batch, size: 2, to: bake}
      bake: {duration: d, cost: 10, on_exit: 'traceln("once")', to: empty}
      empty: {type: unbatch, to: cool}
      cool: {type: delay, duration: d}
  finished: [9, 14]
  trace: [once]
  columns: {cost: [5, 5], work: [4, 4], blocked: [1, 0], delay: [4, 9]}
  measures: {cost.total: 10, transactions.wip.max: 2}

- name: batches of batches are undone one level at a time
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 4, limit: 4, to: box}}
    steps:
      box: {type: batch, size: 2, to: pallet}
      pallet: {type: batch, size: 2, to: drive}
      drive: {type: delay, duration: 10, cost: 8, to: unload}
      unload: {type: unbatch, to: shelve}
      shelve: {duration: 1, needs: clerk}
  finished: [11, 11, 12, 12]
  columns: {cost: [2, 2, 2, 2], delay: [10, 10, 10, 10], resource_wait: [0, 0, 1, 1]}

- name: a batch that gives up takes every member with it
  model: |
    format: 1
    resources: {absent: {count: 0}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: fill}}
    steps:
      fill: {type: batch, size: 2, to: work}
      work: {duration: 1, needs: absent, patience: 3}
  outcomes: [abandoned, abandoned]
  finished: [3, 3]

- name: members keep their own units through a batch, until they leave
  model: |
    format: 1
    resources: {tray: {count: 2}}
    generators: {g: {type: interarrival, every: 1, count: 4, limit: 4, to: load}}
    steps:
      load: {duration: 1, needs: tray, keep: [tray], to: fill}
      fill: {type: batch, size: 2, to: bake}
      bake: {duration: 5}
  finished: [6, 6, 12, 12]
  measures: {resources.tray.busy: 24}

- name: a unit kept by a batch is freed when the batch leaves
  model: |
    format: 1
    resources: {van: {}}
    generators: {g: {type: interarrival, every: 1, count: 4, limit: 4, to: fill}}
    steps:
      fill: {type: batch, size: 2, to: load}
      load: {duration: 1, needs: van, keep: [van], to: drive}
      drive: {type: delay, duration: 5}
  finished: [6, 6, 12, 12]

- name: a batch can split and join
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: fill}}
    steps:
      fill: {type: batch, size: 2, to: fork}
      fork: {type: split, to: [one, two]}
      one: {duration: 1, to: meet}
      two: {type: delay, duration: 3, to: meet}
      meet: {type: join, to: empty}
      empty: {type: unbatch, to: last}
      last: {duration: id()}
  finished: [4, 5]
  columns: {delay: [3, 3], work: [1, 2]}

- name: a join waits for a branch that is inside a batch
  model: |
    format: 1
    tables: {jobs: {columns: [at], rows: [[0], [4]]}}
    generators: {g: {type: table, table: jobs, at: at, to: fork}}
    steps:
      fork: {type: split, to: [meet, fill]}
      fill: {type: batch, size: 2, to: bake}
      bake: {duration: 3, to: empty}
      empty: {type: unbatch, to: meet}
      meet: {type: join, to: last}
      last: {duration: 1}
  finished: [8, 8]
  measures: {steps.last.entered: 2}

- name: a single transaction passes an unbatch
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: empty}}
    steps: {empty: {type: unbatch, to: last}, last: {duration: 1}}
  finished: [1]

- name: a newcomer at a gate does not overtake one who waits
  model: |
    format: 1
    variables: {permits: 0}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: door}
      b: {type: interarrival, every: 1, limit: 1, start_after: 5, on_create: permits = 1, to: door}
    steps: {door: {type: gate, until: permits > 0, on_exit: permits -= 1}}
  finished: [5, null]
  warnings: [stranded]

- name: each waiter at a gate is tested for itself
  model: |
    format: 1
    variables: {stock: 0}
    events: {van: {at: [daily 00:10], do: stock += 3}}
    attributes: {n: 0}
    tables: {jobs: {columns: [at, n], rows: [[0, 5], [1, 2]]}}
    generators: {g: {type: table, table: jobs, at: at, to: door}}
    steps: {door: {type: gate, until: stock >= n, on_exit: stock -= n}}
  finished: [2890, 10]

- name: one who passes a gate starts work before the next is tested
  model: |
    format: 1
    resources: {clerk: {}}
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: door}}
    steps:
      door: {type: gate, until: idle(clerk) > 0, to: work}
      work: {duration: 4, needs: clerk}
  finished: [4, 8, 12]
  columns: {blocked: [0, 4, 8]}

- name: a gate limits the work in a few steps
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, count: 3, limit: 3, to: door}}
    steps:
      door: {type: gate, until: "wip(one, two) < 1", to: one}
      one: {duration: 1, to: two}
      two: {type: delay, duration: 2, to: three}
      three: {duration: 10}
  finished: [13, 16, 19]

- name: a sub-process ends when all of its branches have
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: claim}}
    steps:
      claim: {type: subprocess, start: fork, to: pay}
      fork: {type: split, inside: claim, to: [one, two]}
      one: {inside: claim, duration: 1, to: done}
      two: {inside: claim, duration: 4}
      done: {type: end, inside: claim}
      pay: {duration: 2}
  finished: [6]
  measures: {steps.pay.entered: 1, transactions.completed: 1}

- name: sub-processes nest
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: outer}}
    steps:
      outer: {type: subprocess, start: inner, to: three}
      inner: {type: subprocess, inside: outer, start: one, to: two}
      one: {inside: inner, duration: 1}
      two: {inside: outer, duration: 2}
      three: {duration: 4}
  finished: [7]

- name: a spawned transaction has a copy of the attributes, and an age of its own
  model: |
    format: 1
    attributes: {tries: 0}
    resources: {absent: {count: 0}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: call}}
    steps:
      call: {duration: 1, needs: absent, patience: 2, on_enter: tries += 1, on_timeout: gone}
      gone: {type: end, outcome: abandoned, on_enter: "if (tries < 3) { spawn(later) }"}
      later: {type: delay, duration: 10, to: call}
  measures: {transactions.created: 3, transactions.abandoned: 3, generators.g.created: 1, run.end_time: 26, steps.gone.cycle.max: 12, steps.gone.cycle.min: 2}

- name: spawning without end is an error
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 1, to: again}}
    steps: {again: {type: end, on_enter: spawn(again)}}
  error: {mentions: [again]}

- name: a waiting branch starts as soon as its sibling keeps what it needs
  model: |
    format: 1
    resources: {room: {}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: fork}}
    steps:
      fork: {type: split, to: [admit, examine]}
      admit: {duration: 2, needs: room, keep: [room], to: rest}
      rest: {type: delay, duration: 10}
      examine: {duration: 3, needs: room}
  finished: [12]
  measures: {steps.examine.wait.max: 2}

- name: a cost that no total could hold is an error
  model: |
    format: 1
    generators: {g: {type: interarrival, every: 1, limit: 3, to: sell}}
    steps: {sell: {cost: 1e308}}
  error:
    mentions: [steps.sell.cost]
