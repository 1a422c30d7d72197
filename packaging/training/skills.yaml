format: 1
note: Calls on several topics, for a busy team whose members have some of the skills each.
attributes:
  topic: {options: [bills, faults, moves, sales, welsh]}
resources:
  agent:
    members:
      accounts: {count: 3, skills: [bills, moves]}
      engineers: {count: 2, skills: [faults, moves, welsh]}
      sellers: {count: 2, skills: [sales, bills]}
      senior: {skills: [bills, faults, sales, welsh]}
generators:
  calls:
    {type: interarrival, every: exponential(mean=1), limit: 1000000, on_create: topic = randomFrom(topic), to: answer}
steps:
  answer: {duration: "triangular(min=3, mode=6, max=13)", needs: {agent: {skill: topic}}}
