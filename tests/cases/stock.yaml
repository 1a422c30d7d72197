- name: a kit is taken whole or not at all
  model: |
    format: 1
    stocks: {casing: {initial: 1}, bearing: {initial: 3}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: build}
      a: {type: interarrival, every: 1, limit: 1, start_after: 5, to: cast}
      b: {type: interarrival, every: 1, limit: 1, start_after: 8, to: buy}
    steps:
      build: {duration: 1, takes: {casing: 1, bearing: 2}}
      cast: {gives: {casing: 1}}
      buy: {gives: {bearing: 1}}
  finished: [1, 9, 5, 8]
  measures: {stocks.bearing.final: 0, stocks.casing.mean: 0.3333333333333333}

- name: backorders do not stop the reordering
  model: |
    format: 1
    run: {length: 20}
    stocks: {bolt: {initial: 2, reorder: {at: 0, quantity: 2, lead_time: 10}}}
    generators:
      g: {type: interarrival, every: 1, limit: 6, to: work}
    steps: {work: {takes: {bolt: 1}}}
  finished: [0, 1, 11, 11, 13, 13]
  measures: {stocks.bolt.orders: 3, stocks.bolt.final: 2, stocks.bolt.mean: 0.55, stocks.bolt.backorders.mean: 1.7, stocks.bolt.fill_rate: 0.3333333333333333}

- name: a periodic review orders up to a level
  model: |
    format: 1
    run: {length: 19}
    stocks: {bolt: {initial: 5, reorder: {at: 3, up_to: 8, review: 10, lead_time: 2, cost: 32}}}
    tables:
      jobs: {columns: [at], rows: [[1]]}
    generators:
      g: {type: table, table: jobs, at: at, to: work}
    steps: {work: {takes: {bolt: 3}}}
  measures: {stocks.bolt.final: 8, stocks.bolt.mean: 4.368421052631579, cost.total: 32}

- name: a full store blocks the maker
  model: |
    format: 1
    resources: {m: {}}
    stocks: {shelf: {initial: 0, capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: make}
      c: {type: interarrival, every: 1, limit: 1, start_after: 10, to: sell}
    steps:
      make: {duration: 1, needs: m, gives: {shelf: 1}}
      sell: {takes: {shelf: 1}}
  finished: [1, 10, 10]
  measures: {resources.m.blocked: 8}

- name: kanban
  model: |
    format: 1
    resources: {m: {}}
    stocks: {shelf: {initial: 1, reorder: {at: 0, quantity: 1, to: make}}}
    generators:
      g: {type: interarrival, every: 1, limit: 2, to: sell}
    steps:
      sell: {takes: {shelf: 1}}
      make: {duration: 4, needs: m}
  measures: {steps.sell.wait.max: 3, stocks.shelf.final: 1, stocks.shelf.orders: 2, transactions.completed: 2}

- name: a reorder point against theory (fill rate 0.6288, backorders 0.4103)
  model: |
    format: 1
    run: {length: 20000, warmup: 100, replications: 10}
    stocks: {bolt: {initial: 5, reorder: {at: 4, quantity: 1, lead_time: 4}}}
    generators:
      g: {type: interarrival, every: exponential(mean=1), to: work}
    steps: {work: {takes: {bolt: 1}}}
  measures: {stocks.bolt.fill_rate: [0.617, 0.641], stocks.bolt.backorders.mean: [0.377, 0.443]}

- name: waiters who want different stocks do not hold each other up
  model: |
    format: 1
    attributes: {red: 0}
    stocks: {red_paint: {}, blue_paint: {initial: 1}}
    generators:
      r: {type: interarrival, every: 1, limit: 1, on_create: red = 1, to: paint}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: paint}
      s: {type: interarrival, every: 1, limit: 1, start_after: 5, to: mix}
    steps:
      paint: {duration: 1, takes: {red_paint: red, blue_paint: 1 - red}}
      mix: {gives: {red_paint: 1}}
  finished: [6, 2, 5]

- name: a small amount does not pass a larger one of the same stock
  model: |
    format: 1
    attributes: {n: 1}
    stocks: {s: {initial: 2}}
    generators:
      big: {type: interarrival, every: 1, limit: 1, on_create: n = 3, to: use}
      small: {type: interarrival, every: 1, limit: 1, start_after: 1, to: use}
      more: {type: interarrival, every: 1, limit: 1, start_after: 5, to: add}
    steps:
      use: {takes: {s: n}}
      add: {gives: {s: 2}}
  finished: [5, 5, 5]
  measures: {stocks.s.fill_rate: 0, stocks.s.backorders.mean: 1.8, stocks.s.min: 0}

- name: no unit is taken while stock is short, and no stock while units are busy
  model: |
    format: 1
    resources: {m: {}}
    stocks: {s: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: use}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: other}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, to: add}
    steps:
      use: {duration: 2, needs: m, takes: {s: 1}}
      other: {duration: 5, needs: m}
      add: {gives: {s: 1}}
  finished: [8, 6, 2]
  measures: {stocks.s.mean: 0.5, stocks.s.backorders.mean: 0.25, resources.m.busy: 7}

- name: steps compete for stock by priority, then rank, then arrival
  model: |
    format: 1
    stocks: {s: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: low}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: high}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, on_create: priority = 1, to: low}
      d: {type: interarrival, every: 10, limit: 3, start_after: 10, to: add}
    steps:
      low: {takes: {s: 1}}
      high: {takes: {s: 1}, rank: 1}
      add: {gives: {s: 1}}
  finished: [30, 20, 10, 10, 20, 30]
  no_warnings: [no_effect]

- name: patience makes a lost sale, which is no longer wanted
  model: |
    format: 1
    run: {length: 10}
    stocks: {s: {initial: 1, reorder: {at: -2, up_to: 5}}}
    generators:
      g: {type: interarrival, every: 3, limit: 3, to: sell}
    steps: {sell: {takes: {s: 1}, patience: 2}}
  outcomes: [completed, abandoned, abandoned]
  measures: {stocks.s.orders: 0, stocks.s.backorders.mean: 0.4, stocks.s.fill_rate: 0.3333333333333333}

- name: a delivery at the last moment of patience makes the sale
  model: |
    format: 1
    stocks: {s: {reorder: {at: -1, quantity: 1, lead_time: 2}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: sell}
    steps: {sell: {takes: {s: 1}, patience: 2}}
  outcomes: [completed]

- name: one who is turned away wants nothing
  model: |
    format: 1
    run: {length: 5}
    stocks: {s: {reorder: {at: -1, up_to: 0, lead_time: 9}}}
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: sell}
    steps: {sell: {takes: {s: 1}, queue_limit: 1}}
    milestones: {two: onOrder(s) > 1}
  measures: {transactions.rejected: 2, stocks.s.backorders.mean: 1, milestones.two.reached: 0}

- name: those whom a full queue shuts out set off orders
  model: |
    format: 1
    stocks: {s: {initial: 2, reorder: {at: 0, quantity: 2, lead_time: 4}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: sell}
    steps: {sell: {takes: {s: 3}, queue_limit: 0, when_full: block}}
  finished: [4]

- name: a batch takes and gives for each member
  model: |
    format: 1
    attributes: {n: 2}
    stocks: {a: {initial: 10}, b: {}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: group}
      h: {type: interarrival, every: 1, limit: 1, on_create: n = 3, to: group}
    steps:
      group: {type: batch, size: 3, to: work}
      work: {duration: 1, takes: {a: n}, gives: {b: 2}}
  measures: {stocks.a.final: 3, stocks.b.final: 6}

- name: a load holds as many as the stock covers, and at least its least
  model: |
    format: 1
    stocks: {s: {initial: 3}}
    generators:
      g: {type: interarrival, every: 1, count: 5, limit: 5, to: bake}
      h: {type: interarrival, every: 10, limit: 2, start_after: 10, to: add}
    steps:
      bake: {duration: 2, schedule: later, takes: {s: 1}, batch: {min: 2}}
      add: {gives: {s: 1}}
    clock: {start: 2027-01-04 00:00}
    schedules: {later: {active: ['daily 00:01-23:00']}}
  finished: [3, 3, 3, 22, 22, 10, 20]

- name: a load's members leave as there is room, and the last frees the unit
  model: |
    format: 1
    resources: {oven: {}}
    stocks: {s: {capacity: 2}}
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: bake}
      h: {type: interarrival, every: 1, limit: 1, start_after: 7, to: sell}
    steps:
      bake: {duration: 2, needs: oven, gives: {s: 1}, batch: {min: 3}}
      sell: {takes: {s: 1}}
  finished: [2, 2, 7, 7]
  measures: {resources.oven.blocked: 5, transactions.blocked.mean: 1.25}

- name: all that is given waits for room in every stock
  model: |
    format: 1
    stocks: {a: {initial: 1, capacity: 1}, b: {initial: 1, capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: make}
      h: {type: interarrival, every: 1, limit: 1, start_after: 4, to: use_a}
      i: {type: interarrival, every: 1, limit: 1, start_after: 8, to: use_b}
    steps:
      make: {gives: {a: 1, b: 1}}
      use_a: {takes: {a: 1}}
      use_b: {takes: {b: 1}}
  finished: [8, 4, 8]
  measures: {stocks.a.mean: 0.5}

- name: a unit stays blocked by a full queue after a full stock
  model: |
    format: 1
    resources: {m: {}, p: {}}
    stocks: {s: {initial: 1, capacity: 1}}
    generators:
      f: {type: interarrival, every: 1, limit: 1, to: pack}
      g: {type: interarrival, every: 1, limit: 1, to: make}
      h: {type: interarrival, every: 1, limit: 1, start_after: 4, to: sell}
    steps:
      make: {duration: 1, needs: m, gives: {s: 1}, to: pack}
      pack: {duration: 10, needs: p, queue_limit: 0, when_full: block}
      sell: {takes: {s: 1}}
  finished: [10, 20, 4]
  measures: {resources.m.blocked: 9, stocks.s.final: 1}

- name: a join waits for a branch that a full stock blocks
  model: |
    format: 1
    stocks: {s: {initial: 1, capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: fork}
      h: {type: interarrival, every: 1, limit: 1, start_after: 6, to: sell}
    steps:
      fork: {type: split, to: [make, other]}
      make: {duration: 1, gives: {s: 1}, to: meet}
      other: {duration: 2, to: meet}
      meet: {type: join, to: after}
      after: {duration: 1}
      sell: {takes: {s: 1}}
  finished: [7, 6]
  measures: {steps.after.entered: 1}

- name: paused work does not take twice
  model: |
    format: 1
    resources: {m: {}}
    stocks: {s: {initial: 1}, made: {}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: work}
      h: {type: interarrival, every: 1, limit: 1, start_after: 2, on_create: priority = 1, to: rush}
    steps:
      work: {duration: 5, needs: m, takes: {s: 1}, gives: {made: 1}, interrupted: restart}
      rush: {duration: 3, needs: m, preempt: true}
  finished: [10, 5]
  measures: {stocks.s.final: 0, stocks.made.final: 1, stocks.s.fill_rate: 1}

- name: one who lacks stock interrupts nobody
  model: |
    format: 1
    resources: {m: {}}
    stocks: {s: {}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: work}
      h: {type: interarrival, every: 1, limit: 1, start_after: 1, on_create: priority = 1, to: rush}
      i: {type: interarrival, every: 1, limit: 1, start_after: 3, to: add}
    steps:
      work: {duration: 5, needs: m}
      rush: {duration: 1, needs: m, takes: {s: 1}, preempt: true}
      add: {gives: {s: 1}}
  finished: [6, 4, 3]

- name: units are not held for one who also lacks stock
  model: |
    format: 1
    resources: {m: {count: 2}}
    stocks: {s: {}}
    generators:
      a: {type: interarrival, every: 1, limit: 1, to: small}
      b: {type: interarrival, every: 1, limit: 1, start_after: 1, to: big}
      c: {type: interarrival, every: 1, limit: 1, start_after: 2, to: small}
      d: {type: interarrival, every: 1, limit: 1, start_after: 20, to: add}
    steps:
      small: {duration: 5, needs: m}
      big: {duration: 1, needs: {m: 2}, takes: {s: 1}}
      add: {gives: {s: 1}}
  finished: [5, 21, 7, 20]

- name: phases and a set-up take once
  model: |
    format: 1
    attributes: {kind: 1}
    resources: {m: {}, p: {}}
    stocks: {s: {initial: 5}, t: {}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: work}
    steps:
      work: {needs: m, takes: {s: 2}, gives: {t: 1}, phases: [{duration: 1, needs: p}, {duration: 2}]}
  finished: [3, 6]
  measures: {stocks.s.final: 1, stocks.t.final: 2}

- name: one order is for enough lots to pass the reorder point
  model: |
    format: 1
    stocks: {s: {reorder: {at: 2, quantity: 3, lead_time: 5, cost: 7}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: use}
    steps: {use: {takes: {s: 4}}}
  finished: [5]
  measures: {stocks.s.orders: 1, stocks.s.final: 5, stocks.s.cost: 7}

- name: the start is examined, and a delivery keeps a run alive
  model: |
    format: 1
    stocks: {s: {initial: 1, value: 4, holding_per_day: 3, reorder: {at: 1, up_to: 6, lead_time: 500 d}}}
  measures: {run.end_time: 720000, stocks.s.final: 6, stocks.s.value.mean: 4, cost.total: 1500, stocks.s.fill_rate: null}
  no_warnings: [stranded]

- name: a review keeps a run alive only for those who wait
  model: |
    format: 1
    stocks: {s: {initial: 2, reorder: {at: 1, up_to: 3, review: 10, lead_time: 1}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, start_after: 3, to: use}
      h: {type: interarrival, every: 1, limit: 1, start_after: 15, to: use}
    steps: {use: {takes: {s: 3}}}
  finished: [11, 15]
  measures: {stocks.s.orders: 1, run.end_time: 15}

- name: a delivery waits, whole, for room
  model: |
    format: 1
    run: {length: 10}
    stocks: {s: {initial: 4, capacity: 5, reorder: {at: 4, quantity: 3, lead_time: 1}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, start_after: 6, to: use}
    steps: {use: {takes: {s: 2}}}
    milestones: {in_store: onOrder(s) == 0 && time() > 0}
  measures: {stocks.s.mean: 4.4, stocks.s.orders: 1, milestones.in_store.time: 6}

- name: an order for more than the capacity goes in as there is room
  model: |
    format: 1
    stocks: {s: {capacity: 2, reorder: {at: 0, up_to: 2, lead_time: 3}}}
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: use}
    steps: {use: {takes: {s: 2}}}
  finished: [3, 3, 3]
  measures: {stocks.s.orders: 1, stocks.s.final: 2}

- name: a kanban order that ends badly comes off order
  model: |
    format: 1
    variables: {tries: 0}
    attributes: {lot: 0}
    stocks:
      s: {reorder: {at: 0, quantity: 2, to: make, on_create: tries += 1, counted: true, amount_attribute: lot}}
    steps:
      make: {duration: 2 * lot, to: test}
      test: {type: decision, branches: [{to: scrap, when: tries < 3}, {}]}
      scrap: {type: end, outcome: discarded}
  finished: [4, 8, 12]
  measures: {stocks.s.orders: 3, stocks.s.final: 2, transactions.discarded: 2}
  no_warnings: [unreachable]

- name: the warm-up is left out
  model: |
    format: 1
    run: {length: 20, warmup: 10}
    stocks: {s: {initial: 1, holding_per_day: 1440, reorder: {at: 0, quantity: 1, lead_time: 3, cost: 100}}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: use}
      h: {type: interarrival, every: 1, limit: 1, start_after: 12, to: use}
    steps: {use: {takes: {s: 1}}}
  measures: {stocks.s.orders: 1, stocks.s.fill_rate: 1, stocks.s.mean: 0.7, stocks.s.backorders.mean: 0, stocks.s.cost: 107}

- name: fractions neither drift nor just miss
  model: |
    format: 1
    stocks: {a: {initial: 100}, b: {capacity: 2}, c: {initial: 0.4, reorder: {at: 0.1, quantity: 0.1}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1000, to: use}
      h: {type: interarrival, every: 1, count: 3, limit: 3, to: thirds}
    steps:
      use: {takes: {a: 0.1}}
      thirds: {takes: {c: 0.1}, gives: {b: 2 / 3}}
    milestones: {exact: 'onHand(a) == 0 && onHand(b) == 2 && onHand(c) == 0.2'}
  measures: {transactions.completed: 1003, milestones.exact.time: 999}

- name: a gate watches a stock
  model: |
    format: 1
    stocks: {s: {}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: wait}
      h: {type: interarrival, every: 4, limit: 3, to: add}
    steps:
      wait: {type: gate, until: onHand(s) >= 2}
      add: {duration: 1, gives: {s: 1}}
  finished: [5, 1, 5, 9]

- name: a stock's numbers follow their variables
  model: |
    format: 1
    clock: {start: 2027-01-04 00:00}
    variables: {room: 1, point: -1}
    events: {more: {at: ['2027-01-04 00:10'], do: room = 9; point = 2}}
    stocks: {s: {initial: 1, capacity: room, value: room, reorder: {at: point, up_to: 5, lead_time: 10}}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: make}
    steps: {make: {gives: {s: 1}}}
  finished: [10]
  measures: {stocks.s.final: 5, stocks.s.value.mean: 9.5}

- name: on_start can read a stock
  model: |
    format: 1
    variables: {seen: 0}
    run: {on_start: seen = onHand(s)}
    stocks: {s: {initial: 7}}
  measures: {variables.seen.final: 7}

- name: waiting for stock that nothing adds to is stranded
  model: |
    format: 1
    run: {length: 20}
    stocks: {s: {initial: 1}}
    generators:
      g: {type: interarrival, every: 5, to: use}
    steps: {use: {takes: {s: 1}}}
  warnings: [stranded]

- name: waiting for room that nothing makes is stranded
  model: |
    format: 1
    stocks: {s: {capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, to: make}
    steps: {make: {gives: {s: 1}}}
  warnings: [stranded]

- name: an amount above the capacity is refused
  model: |
    format: 1
    stocks: {s: {capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: make}
    steps: {make: {gives: {s: 2}}}
  error: {status: 2, mentions: [steps.make.gives.s, capacity]}

- name: an amount above the capacity stops the run
  model: |
    format: 1
    attributes: {n: 2}
    stocks: {s: {capacity: 1}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: use}
    steps: {use: {takes: {s: n}}}
  error: {mentions: [steps.use.takes.s, capacity]}

- name: a policy needs one size of order
  model: |
    format: 1
    stocks: {s: {reorder: {at: 1, quantity: 2, up_to: 3}}}
  error: {status: 2, mentions: [quantity, up_to]}

- name: items and a bill of materials from tables
  model: |
    format: 1
    run: {length: 120}
    attributes: {product: {options: [pump, valve]}}
    tables:
      items:
        columns: [Part No, On hand, Bin, Price, Hold, ROP, Lot, Lead (h), Fee]
        rows: [[B-1, 4, 50, 2, 24, 0, 10, 1, 5], [1002, 3, 9, 10, 0, 0, 2, 30 min, 7]]
      bom: {columns: [Parent, Part, Qty], rows: [[Pump, b-1, 2], [Pump, 1002, 1], [Valve, 1002, 0.5]]}
    stocks:
      parts:
        items: {table: items, item: Part No, initial: On hand, capacity: Bin, value: Price, holding_per_day: Hold, at: ROP, quantity: Lot, lead_time: Lead (h), cost: Fee}
        bill: {table: bom, product: Parent, item: Part, quantity: Qty}
    generators:
      p: {type: interarrival, every: 1, count: 2, limit: 2, to: build}
      v: {type: interarrival, every: 1, limit: 1, on_create: product = valve, to: build}
    steps: {build: {takes: {parts: {parts_of: product, amount: 2}}}}
    milestones: {bolts: 'onHand(parts, "B-1") > 0 && onOrder(parts, 1002) == 0'}
    layout: {stocks: {parts: [0, 120]}}
  finished: [0, 60, 0]
  measures:
    stocks.parts.final: 8
    stocks.parts.orders: 2
    stocks.parts.cost: 18
    stocks.parts.mean[item=B-1]: 3
    stocks.parts.final[item=1002]: 2
    stocks.parts.value.mean: 26
    milestones.bolts.time: 60

- name: an attribute names the item, and a kanban order carries it
  model: |
    format: 1
    attributes: {part: {options: [a, b]}}
    tables: {items: {columns: [name, most], rows: [[a, 1], [b, 2]]}}
    stocks:
      shelf:
        initial: 1
        items: {table: items, item: name, up_to: most}
        reorder: {at: 0, to: make, item_attribute: part}
    generators:
      g: {type: interarrival, every: 1, count: 2, limit: 2, on_create: part = b, to: sell}
    steps:
      sell: {takes: {shelf: {item: part}}}
      make: {duration: 'part == b ? 7 : 1'}
    milestones: {two: 'onHand(shelf, b) == 2'}
  measures: {steps.sell.wait.max: 7, stocks.shelf.final: 3, milestones.two.time: 7}

- name: a column's lead times are in its stated unit
  model: |
    format: 1
    tables: {items: {columns: [name, lead], rows: [[a, 2]]}}
    stocks: {s: {items: {table: items, item: name, lead_time: lead, time_unit: day}, reorder: {at: 0, quantity: 1}}}
  measures: {run.end_time: 2880}

- name: a repeated item is named
  model: |
    format: 1
    stocks: {s: {items: {table: items, item: name, initial: n}}}
    tables:
      items: {columns: [name, n], rows: [[a, 1], [' A', 2]]}
  error: {status: 2, mentions: ["row 2 of column 'name' in table 'items'", repeats]}

- name: a blank cell of an item is named
  model: |
    format: 1
    stocks: {s: {items: {table: items, item: name, initial: n}}}
    tables:
      items: {columns: [name, n], rows: [[a, 1], [b, '']]}
  error: {status: 2, mentions: ["row 2 of column 'n' in table 'items' is blank"]}

- name: a part that is no item is named
  model: |
    format: 1
    stocks: {s: {items: {table: items, item: name, initial: n}, bill: {table: bom, product: p, item: i}}}
    tables:
      items: {columns: [name, n], rows: [[a, 1], [b, 1]]}
      bom: {columns: [p, i], rows: [[x, a], [x, c]]}
  error: {status: 2, mentions: ["row 2 of column 'i' in table 'bom'", "table 'items' has no row with 'c'"]}

- name: an item without a row stops the run
  model: |
    format: 1
    stocks: {s: {items: {table: items, item: name, initial: n}}}
    tables:
      items: {columns: [name, n], rows: [[a, 1], [b, 1]]}
    attributes: {code: 7}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: use}
    steps: {use: {takes: {s: {item: code}}}}
  error: {mentions: ["table 'items' has no row with '7' in column 'name'"]}

- name: each item draws its own first level
  model: |
    format: 1
    tables: {items: {columns: [name], rows: [[a], [b]]}}
    stocks: {s: {initial: "uniform(0, 9)", items: {table: items, item: name}}}
    milestones: {apart: 'onHand(s, "a") != onHand(s, "b")'}
  measures: {milestones.apart.reached: 1}

- name: the shortest branch passes over one that cannot start for lack of stock
  model: |
    format: 1
    stocks: {a: {}, b: {}}
    generators:
      g: {type: interarrival, every: 1, limit: 1, to: pick}
      h: {type: interarrival, every: 1, limit: 1, start_after: 5, to: add}
    steps:
      pick: {type: decision, pick: shortest, branches: [{to: use_a}, {to: use_b}]}
      use_a: {takes: {a: 1}, queue_limit: 0, when_full: block}
      use_b: {takes: {b: 1}, queue_limit: 0, when_full: block}
      add: {gives: {b: 1}}
  finished: [5, 5]

# Ordered at 1, when the second comes, and delivered at 9. The warm-up ends at 5.
- name: time short is measured after the warm-up, and includes those who are shut out
  model: |
    format: 1
    run: {length: 25, warmup: 5}
    stocks: {s: {initial: 1, reorder: {at: -1, quantity: 9, lead_time: 8}}}
    generators: {g: {type: interarrival, every: 1, limit: 3, to: use}}
    steps: {use: {takes: {s: 1}, queue_limit: 0, when_full: block}}
  measures: {stocks.s.short: 0.2}

# The jobs start at 0, 10 and 20, and each one's part is there five minutes before.
- name: those who queue for a machine are short only while the next could not start
  model: |
    format: 1
    run: {length: 40}
    resources: {m: {}}
    stocks: {s: {initial: 1}}
    generators:
      g: {type: interarrival, every: 1, count: 3, limit: 3, to: use}
      parts: {type: interarrival, every: 10, start_after: 5, limit: 2, to: add}
    steps: {use: {duration: 10, needs: m, takes: {s: 1}}, add: {gives: {s: 1}}}
  measures: {stocks.s.short: 0.25}

# Of 4 on hand, 6 are wanted from 1 to 4 and 5 from 2 to 5. The small ones wait only for the machine.
- name: a stock is short until the last who wants too much has gone
  model: |
    format: 1
    run: {length: 10}
    attributes: {n: 0}
    resources: {m: {count: 0}}
    stocks: {s: {initial: 4}}
    tables: {jobs: {columns: [at, n], rows: [[0, 3], [1, 6], [2, 5], [2, 5], [3, 3], [4, 4]]}}
    generators: {g: {type: table, table: jobs, at: at, to: use}}
    steps: {use: {needs: m, takes: {s: n}, patience: 3}}
  measures: {stocks.s.short: 0.4}

- name: a load is short of stock although there is enough for each member
  model: |
    format: 1
    run: {length: 100}
    stocks: {dye: {initial: 2, reorder: {at: -1, quantity: 5, lead_time: 50}}}
    generators:
      g: {type: interarrival, every: 10, limit: 3, to: vat}
    steps:
      vat: {duration: 10, takes: {dye: 1}, batch: {min: 3, max: 3}}
  finished: [80, 80, 80]
  measures: {stocks.dye.short: 0.5}

- name: a load is short from its timeout until one of its members gives up
  model: |
    format: 1
    run: {length: 100}
    stocks: {dye: {initial: 1}}
    generators:
      g: {type: interarrival, every: 10, limit: 2, to: vat}
    steps:
      vat: {duration: 10, takes: {dye: 1}, patience: 40, batch: {min: 3, timeout: 15}}
  finished: [40, 50]
  measures: {stocks.dye.short: 0.25}

- name: those left over from a load are short together
  model: |
    format: 1
    run: {length: 100}
    stocks: {dye: {initial: 3}}
    generators:
      g: {type: interarrival, every: 1, count: 4, limit: 4, to: vat}
    steps:
      vat: {duration: 10, takes: {dye: 1}, schedule: late, batch: {min: 2, max: 2}}
    schedules: {late: {active: daily 00:20-09:00}}
  measures: {stocks.dye.short: 0.8}
