from headrace.observation.log import Log, Matches
from headrace.wording import duration_text


def found(matches):
    matches.numbers.extend(matches.scan(1000))
    return [matches.log[number].text for number in matches.numbers[matches.dropped() :]]


def test_traces_continue_a_line_until_a_newline():
    log = Log()
    matches = Matches(log, ["trace"], "AB")
    log.write(1, "a", "trace")
    assert found(matches) == []
    log.write(2, "b\n\nc", "trace")
    log.write(3, "careful\n", "warning")
    assert [(line.time, line.text) for line in log] == [
        (1, "ab"),
        (1, ""),
        (1, "c"),
        (3, "careful"),
    ]
    assert found(matches) == ["ab"]


def test_only_the_latest_lines_are_kept():
    log = Log(capacity=100)
    matches = Matches(log, ["trace"])
    for number in range(1000):
        log.write(number, f"{number}\n", "trace")
        lines = found(matches)
    assert 90 <= len(lines) <= 100
    assert lines == [str(number) for number in range(1000 - len(lines), 1000)]


def test_filtering_by_element_does_not_match_a_longer_name():
    log = Log()
    for where in ("steps.a.on_enter", "steps.ab", "steps.a"):
        log.write(0, where, "event", None, where)
    assert found(Matches(log, ["event"], element="steps.a")) == ["steps.a.on_enter", "steps.a"]


def test_durations_never_round_up_to_sixty():
    texts = [duration_text(s) for s in (0, 0.25, 59.99, 450, 3599, 7500, 86_399, 273_600)]
    assert texts == ["0 s", "250 ms", "1 min", "7.5 min", "1 h", "2 h 5 min", "1 d", "3 d 4 h"]
