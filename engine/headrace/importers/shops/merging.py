"""One task for all the work centres, so that a rule or a breakdown is set once for all."""

from headrace import limits
from headrace.errors import InputError
from headrace.importers.shops.shop import Shop
from headrace.model.document import Tree
from headrace.model.raw import sequence


def merge_centres(shop: Shop) -> None:
    """The centres become members of one resource, and each lot asks for the one in its row."""
    draft, centre = shop.draft, shop.attributes["centre"]
    steps, resources = draft.tree["steps"], draft.tree["resources"]
    tasks = [steps[name] for name in shop.tasks.values()]
    ways = [each for task in tasks for each in sequence(task["needs"])]
    staffing = [_staff_of(way, centre) for way in ways]
    if len(ways) > len(tasks) and any({"skill": centre} in each.values() for each in staffing):
        raise InputError("one step cannot serve a choice of centres, as the staff go by skills")
    if any(each != staffing[0] for each in staffing):
        raise InputError("one step cannot serve all the centres, as the staff attend only some")
    failures = _failures_of(shop)
    members: dict[str, Tree] = {}
    for key, name in shop.centres.items():
        members[name] = {"count": resources.pop(shop.machines[key]).get("count", "1")}
    for key, cell in shop.names("centre").items():
        del steps[shop.tasks[key]]
        for each in (each for each in shop.choices[key] if each != key):
            members[shop.centres[each]].setdefault("skills", []).append(cell)
    machines = draft.add(
        "resources", "machines", {"members": members, "failures": failures}, "Machines"
    )
    task = tasks[0] | {"needs": {machines: {"skill": centre}} | staffing[0], "label": None}
    task |= {"place": centre} if "paths_from" in draft.tree else {}
    del steps["send"]
    machine = draft.add("steps", "machine", task, "Machine")
    for step in steps.values():
        step.update({key: machine for key in ("to", "each") if step.get(key) == "send"})
    shop.tasks = dict.fromkeys(shop.tasks, machine)


def _failures_of(shop: Shop) -> Tree | list[Tree] | None:
    """Centres that fail alike share an entry, which names them unless they are all there are."""
    centres = shop.centres
    alike: dict[str, Tree] = {}
    for key, name in centres.items():
        if own := shop.draft.tree["resources"][shop.machines[key]].get("failures"):
            kind = alike.setdefault(str(own), {"name": "breakdown", "members": [], **own})
            kind["members"].append(name)
            if len(kind["members"]) == len(centres):
                return dict(own)
    if len(alike) > limits.FAILURE_KINDS:
        raise InputError(
            "one step cannot serve all the centres, as their machines fail in more than"
            f" {limits.FAILURE_KINDS} different ways"
        )
    return list(alike.values()) or None


def _staff_of(way: Tree | str, centre: str) -> Tree:
    """Whom it needs beside its machine, which comes first."""
    needs = list(way.items())[1:] if isinstance(way, dict) else []
    return {name: {"skill": centre} if isinstance(how, dict) else how for name, how in needs}
