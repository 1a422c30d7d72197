"""What a scenario changes, for someone who will never open the model."""

from headrace.calendars.rules import weekly_change
from headrace.checks import Model
from headrace.dashboard.inputs import title_at
from headrace.diagram.captions import place_of, value_of
from headrace.model import walk
from headrace.model.edits import get, parse_path, scenario_layers
from headrace.model.raw import sequence
from headrace.reports.assumptions import DATA, RULE, RULE_KEYS, rule_of
from headrace.reports.phrases import Phrases


def changes_of(model: Model, scenario: str) -> list[str]:
    """What a scenario replaces, each as a phrase."""
    changed = model.scenario(scenario)
    before, after = model.document.tree, changed.document.tree
    chain = scenario_layers(before, scenario)
    found = []
    for path in (parse_path(written) for changes in chain for written in changes):
        if path[0] in DATA and not (path[2:3] == ("scale",) and len(path) == 4):
            found.append(f"Other data in {place_of(after, path[:2])}")
            continue
        is_rule = path[0] == "steps" and len(path) == 3 and path[2] in RULE_KEYS
        if is_rule and (rule := rule_of(changed, str(path[1]))):
            found.append(f"{place_of(after, path[:2])} › {RULE}: {rule}")
            continue
        if (path[0], path[2:]) == ("schedules", ("active",)) and (
            hours := weekly_change(*(sequence(get(tree, path)) for tree in (before, after)))
        ):
            found.append(f"{place_of(after, path[:2])}: {hours}")
            continue
        shape, _ = walk.locate(after, path)
        old, new = (Phrases(tree).value(shape, value_of(tree, path)) for tree in (before, after))
        change = f"{new}, in place of {old}" if old and new and old != new else new * (old != new)
        found.append(f"{title_at(after, path)}: {change or 'changed'}")
    return list(dict.fromkeys(found))
