format: 1
note: A job shop, routed by a table, with a changeover matrix.
attributes:
  part: {options: {table: routing, column: part}}
  centre: {options: [saw, lathe, mill]}
  family: {options: [light, heavy]}
  minutes: 0
tables:
  routing:
    columns: [part, family, centre, minutes]
    rows:
      - [A-1, light, saw, 3]
      - [A-1, light, lathe, 6]
      - [A-1, light, mill, 4]
      - [B-2, heavy, mill, 7]
      - [B-2, heavy, saw, 4]
      - [C-3, light, lathe, 9]
      - [C-3, light, saw, 2]
      - [C-3, light, mill, 5]
      - [C-3, light, lathe, 3]
  changeover: {key: from, columns: [from, light, heavy], rows: [[light, 0, 3], [heavy, 2, 0]]}
resources: {saw: {}, lathe: {count: 2}, mill: {count: 2}}
targets: {started: {within: 10, until: lathe}}
generators:
  orders:
    {type: interarrival, every: exponential(mean=4.2), limit: 1000000, on_create: part = randomFrom(part), to: next}
steps:
  next: {type: route, table: routing, by: part, each: send}
  send: {type: decision, by: centre, branches: [{to: saw}, {to: lathe}, {to: mill}]}
  saw: {duration: minutes, needs: saw, setup: {by: part, duration: 0, per_job: 0.1}, scrap: 0.02, to: next}
  lathe: {duration: exponential(mean=minutes), needs: lathe, order: "sumLeft(next, minutes)", to: next}
  mill:
    duration: minutes
    needs: mill
    setup: {by: family, initial: light, duration: "changeover[previous()][family]"}
    to: next
