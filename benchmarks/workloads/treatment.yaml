# The treatment centre of Nelson (2013), as built by Monks and Harper's treat-sim.
format: 1
clock: {start: 2027-01-04 06:00}
run: {length: 19 h, replications: 300}
resources: {triage_bay: {}, clerk: {}, exam_room: {count: 3}, cubicle: {}, trauma_room: {count: 2}, trauma_cubicle: {}}
generators:
  patients:
    type: timetable
    interval: 1 h
    spread: poisson
    counts: [2.3667, 2.8, 8.8333, 10.4333, 14.8, 26.2667, 31.4, 18.0667, 16.4667, 12.0333, 11.6, 28.8667, 18.0333, 11.5, 5.3, 4.0667, 2.2, 2.1]
    to: triage
steps:
  triage: {duration: exponential(mean=3), needs: triage_bay, to: is_trauma}
  is_trauma: {type: decision, branches: [{to: stabilise, chance: 0.12}, {to: register}]}
  stabilise: {duration: exponential(mean=90), needs: trauma_room, to: treat_trauma}
  treat_trauma: {duration: "lognormal(mean=30, sd=2)", needs: trauma_cubicle, to: home}
  register: {duration: "lognormal(mean=5, sd=sqrt(2))", needs: clerk, to: examine}
  examine: {duration: "normal(mean=16, sd=sqrt(3), min=0.5)", needs: exam_room, to: needs_treatment}
  needs_treatment: {type: decision, branches: [{to: treat, chance: 0.6}, {to: home}]}
  treat: {duration: "lognormal(mean=13.3, sd=sqrt(2))", needs: cubicle, to: home}
  home: {type: end}
