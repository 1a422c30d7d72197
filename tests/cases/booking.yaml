# Book steps. Unless it says otherwise, the clinic is from minute 60 to 120 of each day of 1,440.

- name: one who comes early never leaves before arriving
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [85]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 15, early: 10}
  finished: [50, 65, 85]
  measures: {steps.diary.wait.max: 65, transactions.resource_wait.mean: 38.333333333}

# With an empty diary each would leave after 65 - 5 minutes. Only the later two wait for the doctor.
- name: notice is a delay, and only the rest is a wait for the resource
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 15, notice: 65, early: 5}
  finished: [60, 75, 90]
  measures: {steps.diary.wait.mean: 75, transactions.delay.mean: 60, transactions.resource_wait.mean: 15}

- name: a step's schedule narrows the diary
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}, late: {active: [daily 01:30-03:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 20, schedule: late}
  finished: [90, 1530]

- name: a short slot takes the gap that notice left
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    attributes: {d: 0, n: 0}
    tables: {jobs: {columns: [at, d, n], rows: [[0, 20, 70], [1, 20, 0], [2, 10, 0], [3, 10, 0], [4, 10, 0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: d, notice: n}
  finished: [70, 90, 60, 110, 1500]

- name: ties go to the lowest number
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}, long: {active: [daily 00:30-02:00]}}
    resources: {doctor: {members: {a: {schedule: clinic}, b: {schedule: long}}}}
    tables: {jobs: {columns: [at], rows: [[70], [70], [70]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 20, on_exit: "traceln(member(doctor))"}
  finished: [70, 70, 90]
  trace: [a, b, a]

- name: a skill picks the diary
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    attributes: {kind: {options: [hip, knee]}}
    resources: {doctor: {schedule: clinic, members: {a: {skills: hip}, b: {skills: [hip, knee]}}}}
    tables: {jobs: {columns: [at, kind], rows: [[0, knee], [1, knee], [2, hip], [3, hip], [4, hip]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: {doctor: {skill: kind}}, slot: 30}
  finished: [60, 90, 60, 90, 1500]

- name: two steps share a diary
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    attributes: {new: 0}
    tables: {jobs: {columns: [at, new], rows: [[0, 1], [1, 0], [2, 1], [3, 0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: sort}}
    steps:
      sort: {type: decision, branches: [{to: first, when: new == 1}, {to: again}]}
      first: {type: book, needs: doctor, slot: 30}
      again: {type: book, needs: doctor, slot: 10}
  finished: [60, 90, 1500, 100]

- name: a second opinion is booked with someone else
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}, late: {active: [daily 05:00-06:00]}}
    resources: {doctor: {members: {a: {schedule: clinic}, b: {schedule: late}}}}
    tables: {jobs: {columns: [at], rows: [[0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 10, to: second}
      second: {type: book, needs: {doctor: {same: false}}, slot: 10}
  finished: [300]

- name: the unit that was booked does the work
  # The third is booked with unit 1 at 70, and waits for it although unit 2 is free.
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {count: 2, schedule: clinic}}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 40], [0, 5], [0, 5]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 10, to: see}
      see: {duration: d, needs: {doctor: {same: true}}}
  finished: [100, 65, 105]

- name: one who gives up frees the slot for the waiting list
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    attributes: {p: 0}
    tables: {jobs: {columns: [at, p], rows: [[35, 10], [36, 5000]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 60, horizon: 30, patience: p}
  finished: [45, 60]
  outcomes: [abandoned, completed]
  measures: {steps.diary.abandoned: 1, steps.diary.waiting_list.max: 1}

- name: patience that ends as the slot begins is enough
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 30, patience: 60, on_timeout: elsewhere}
      elsewhere: {duration: 5}
  finished: [60, 65]
  outcomes: [completed, completed]

- name: the list goes by its order, and passes over those who do not fit
  # They are on the list for 30, 1,469 and 28 of the 4,320 minutes.
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    attributes: {d: 0, due: 0}
    tables: {jobs: {columns: [at, d, due], rows: [[0, 20, 3], [1, 30, 2], [2, 40, 1]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: d, horizon: 30, order: due, target: 100}
  finished: [100, 1500, 60]
  measures: {steps.diary.waiting_list.mean: 0.353472222, steps.diary.within_target: 0.666666667}

- name: a newcomer does not pass the list as a session opens
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [30]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 60, horizon: 30}
  finished: [60, 1500]

- name: a run without a length waits for sessions to open
  model: |
    format: 1
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 60, horizon: 0}
  finished: [60, 1500, 2940]
  no_warnings: [stranded]

- name: those for whom no session is left are stranded
  model: |
    format: 1
    schedules: {clinic: {active: [2027-01-04 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 60}
  finished: [60, null]
  warnings: [stranded]

- name: a full queue ahead holds the booked at the step
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0], [0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 10, to: see}
      see: {duration: 25, needs: doctor, queue_limit: 0, when_full: block}
  finished: [85, 110]
  measures: {transactions.blocked.mean: 7.5, steps.diary.wait.max: 70}

- name: a slot that fits no session is refused
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    tables: {jobs: {columns: [at], rows: [[0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 61}
  error: {status: 2, mentions: [steps.diary.slot, fits in no session, 60 min]}

- name: a slot that turns out to fit no session stops the run
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    attributes: {d: 0}
    tables: {jobs: {columns: [at, d], rows: [[0, 61]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: d}
  error: {status: 1, mentions: [steps.diary.slot, transaction 1, slot of 61 min, longest session, is 60 min]}

- name: shifts have no diary
  model: |
    format: 1
    run: {length: 3 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {shifts: [{schedule: clinic, count: 2}]}}
    tables: {jobs: {columns: [at], rows: [[0]]}}
    generators: {g: {type: table, table: jobs, at: at, to: diary}}
    steps:
      diary: {type: book, needs: doctor, slot: 5}
  error: {status: 2, mentions: [steps.diary.needs, members]}

- name: a backlog is booked by priority and age, and not as it is listed
  model: |
    format: 1
    resources: {doctor: {}}
    tables:
      waiting: {columns: [since, priority], rows: [[2027-01-02, 0], [2027-01-01, 0], [2027-01-03, 1]]}
    generators:
      g: {type: table, table: waiting, since: since, to: diary}
    steps: {diary: {type: book, needs: doctor, slot: 10, notice: 5, order: oldest_first}}
  finished: [25, 15, 5]

- name: a backlog with no patience gives up unbooked
  model: |
    format: 1
    resources: {doctor: {}}
    tables:
      waiting: {columns: [priority], rows: [[0], [1]]}
    generators:
      g: {type: table, table: waiting, to: diary}
    steps: {diary: {type: book, needs: doctor, slot: 10, notice: 5, patience: priority * 9}}
  measures: {steps.diary.abandoned: 1, steps.diary.finished: 1, steps.diary.wait.mean: 5}

# Six slots of 20 fill the first two clinics. The run ends half-way through the second.
- name: only the booked time before the end counts
  model: |
    format: 1
    run: {length: 1530}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    generators: {g: {type: interarrival, every: 1, count: 6, limit: 6, to: diary}}
    steps: {diary: {type: book, needs: doctor, slot: 20}}
  measures: {steps.diary.booked: 1}

# Each day has a slot from 60 to 75. After the warm-up: 5 of the first clinic's last 50, then 99 days.
- name: the share booked leaves out the warm-up, and outlasts the diary's memory
  model: |
    format: 1
    run: {length: 100 d, warmup: 70}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    generators: {g: {type: interarrival, every: 1 d, to: diary}}
    steps: {diary: {type: book, needs: doctor, slot: 15}}
  measures: {steps.diary.booked: 0.24874791318864775}  # (5 + 99 * 15) / (50 + 99 * 60)

- name: a long warm-up leaves no bookings behind
  model: |
    format: 1
    run: {length: 100 d, warmup: 60 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    generators: {g: {type: interarrival, every: 1 d, limit: 80, to: diary}}
    steps: {diary: {type: book, needs: doctor, slot: 15}}
  measures: {steps.diary.booked: 0.125}  # 20 of 40 days

# The second would leave at 80, and gives up at 70.
- name: a slot that is given up is not booked
  model: |
    format: 1
    run: {length: 1 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}}
    resources: {doctor: {schedule: clinic}}
    generators: {g: {type: interarrival, every: 1, count: 2, limit: 2, to: diary}}
    steps: {diary: {type: book, needs: doctor, slot: 20, patience: 70}}
  measures: {steps.diary.booked: 0.3333333333, steps.diary.abandoned: 1}

# Each day `wide` books from 60 to 100, of which 10 lie in the late half, and `narrow` 100 to 105.
- name: steps that share a diary count all that is booked in their own sessions
  model: |
    format: 1
    run: {length: 40 d}
    schedules: {clinic: {active: [daily 01:00-02:00]}, late: {active: [daily 01:30-03:00]}}
    resources: {doctor: {schedule: clinic}}
    generators:
      a: {type: interarrival, every: 1 d, to: wide}
      b: {type: interarrival, every: 1 d, start_after: 1, to: narrow}
    steps:
      wide: {type: book, needs: doctor, slot: 40}
      narrow: {type: book, needs: doctor, slot: 5, schedule: late}
  measures: {steps.wide.booked: 0.75, steps.narrow.booked: 0.5}

# 30 of the 200 that the two with the skill have.
- name: without a schedule all time can be booked, of those whose skill is asked for
  model: |
    format: 1
    run: {length: 100}
    attributes: {joint: {options: [hip]}}
    resources: {doctor: {members: {a: {count: 2, skills: hip}, b: {skills: eye}}}}
    generators: {g: {type: interarrival, every: 1, limit: 1, to: diary}}
    steps: {diary: {type: book, needs: {doctor: {skill: joint}}, slot: 30}}
  measures: {steps.diary.booked: 0.15}
