import pytest

from headrace.checks import check
from headrace.model.document import parse_document
from headrace.reports.bottleneck import Strains
from headrace.simulation import Simulation


def strains_of(text):
    model = check(parse_document(f"format: 1\n{text}"))
    simulation = Simulation(model)
    simulation.run()
    return Strains(simulation.results(), model)


def test_a_phases_members_count_with_their_breaks():
    strain = strains_of("""
run: {length: 1 d}
schedules: {day: {active: daily 00:00-10:00}}
resources:
  op: {members: {a: {schedule: day}}, breaks: {during: daily 02:00-03:00, duration: 1 h}}
generators: {g: {type: interarrival, every: 10, to: work}}
steps: {work: {phases: [{duration: 20, needs: op}]}}
""").by_step["work"]
    assert (strain.team.resource, strain.busy, round(strain.away, 9)) == ("op", 0.9, 0.1)


@pytest.mark.parametrize(
    ("errand", "cause"),
    [
        (4, "mill is 100% busy (including 30% blocked or held)"),
        (6, "op is 70% busy, and waiting for it makes the step 100% used"),
    ],
)
def test_a_machine_that_waits_for_its_operator_has_no_time_to_spare(errand, cause):
    """The mill ends each part a minute into an errand, and waits. Packing is 80% busy."""
    strains = strains_of(f"""
run: {{length: 1000, warmup: 100}}
resources: {{op: {{}}, mill: {{}}, packer: {{}}}}
generators:
  errands: {{type: interarrival, every: 10, on_create: priority = 1, to: errand}}
  parts: {{type: interarrival, every: 5, to: cut}}
steps:
  errand: {{duration: {errand}, needs: op}}
  cut: {{needs: mill, phases: [{{duration: 1, needs: op}}, {{duration: {10 - errand}}}], to: pack}}
  pack: {{duration: 8, needs: packer}}
""")
    assert strains.verdict() == f"Bottleneck: cut, where {cause}."
    assert strains.charts()[0].series[0].values[:2] == pytest.approx([1, 0.8])


def test_a_machine_held_overnight_for_its_operator_keeps_its_spare_time():
    """One part a day comes at midnight, and takes 2 of the 8 working hours."""
    strains = strains_of("""
run: {length: 2 d}
schedules: {day: {active: daily 16:00-24:00}}
resources: {op: {schedule: day}, mill: {}}
generators: {parts: {type: interarrival, every: 1 d, to: cut}}
steps: {cut: {needs: mill, phases: [{duration: 1 h, needs: op}, {duration: 1 h}]}}
""")
    assert strains.by_step["cut"].load == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("places", "cause"), [(4, "100% busy"), (5, "80% busy, counting each load by how full it is")]
)
def test_an_oven_that_never_rests_is_not_said_to_without_a_reason(places, cause):
    """Four arrive in the time that a load takes."""
    strains = strains_of(f"""
run: {{length: 1101, warmup: 101}}
resources: {{oven: {{}}}}
generators: {{g: {{type: interarrival, every: 5, to: heat}}}}
steps: {{heat: {{duration: 20, needs: oven, batch: {{max: {places}}}}}}}
""")
    assert strains.verdict() == f"Bottleneck: heat, where oven is {cause}."
