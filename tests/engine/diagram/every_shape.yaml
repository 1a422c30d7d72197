format: 1
name: Every shape
run: {length: 1 d}
attributes:
  kind: {options: [routine, urgent]}
resources:
  cubicle: {count: 3}
  nurse: {count: 2}
generators:
  calls: {type: interarrival, every: 10 min, to: assess}
  spare: {type: completion, active: false, to: assess}
steps:
  assess:
    label: Assess the patient on arrival
    duration: 5
    needs: {nurse: 1, cubicle: 1}
    keep: [cubicle]
    patience: 30
    on_timeout: left
    to: route
  route:
    type: decision
    branches:
      - {to: tests, chance: 0.5}
      - {to: rest, chance: 0.3}
      - {to: assess, chance: 0.1}
      - {}
  tests: {type: subprocess, start: fork, to: discharge}
  fork: {type: split, inside: tests, to: [blood, scan]}
  blood: {inside: tests, duration: 10, to: both}
  scan: {inside: tests, duration: 20, to: both}
  both: {type: join, inside: tests}
  rest: {type: delay, duration: 1 h, to: discharge}
  discharge: {duration: 3, release: [cubicle], to: bus}
  bus: {type: batch, size: 4, timeout: 1 h, to: doors}
  doors: {type: gate, until: wip() > 0, to: alight}
  alight: {type: unbatch, to: home}
  home: {type: end}
  left: {type: end, outcome: abandoned}
layout:
  notes:
    - {text: "A note, with <b>no</b> markup in it, that runs to a second line.", at: [1500, 400]}
