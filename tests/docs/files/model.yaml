format: 1
note: Stands for a reader's own model. It and the other files in this folder are made up.
clock: {start: 2027-01-04 00:00}
run: {length: 1 d, replications: 1}
variables: {stock: 10}
schedules:
  office: {active: [Mon-Fri 09:00-17:00]}
resources:
  nurse: {count: 2}
generators:
  calls: {type: interarrival, every: exponential(mean=20 min), to: triage}
steps:
  triage: {duration: exponential(mean=5 min), needs: nurse, to: consult}
  consult: {duration: exponential(mean=10 min), needs: nurse}
