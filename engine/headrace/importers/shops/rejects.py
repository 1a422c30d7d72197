"""Scrap as a loss of quality in each machine's OEE."""

from collections import Counter, defaultdict

from headrace.importers.shops.shop import Shop
from headrace.importers.values import figure
from headrace.wording import quoted


def add_rejects(shop: Shop) -> dict[str, tuple[str, str]]:
    """Returns, for each task that spoils pieces, the decision and the step that count them.

    Quality counts whole lots. So a lot is counted with the chance that one of its centre's pieces
    is spoilt, and goes on: its operations already allow for the pieces that it loses.
    """
    draft, shares, added = shop.draft, _shares(shop), {}
    centres_of = defaultdict[str, list[str]](list)
    for centre, task in shop.tasks.items():
        centres_of[task].append(centre)
    for task, centres in centres_of.items():
        if not any(shares[each] for each in centres):
            continue
        name = draft.tree["steps"][task].get("label") or task
        how = {"chance": figure(shares[centres[0]], 6)}
        if len(centres) > 1:  # a chance is the same for all who come
            how = {"when": f"randomTrue({_looked_up(shop, shares)})"}
        count = {"type": "delay", "duration": "0", "to": "next"}
        reject = draft.add("steps", f"{task}_scrap", count, f"{name} scrap")
        branches = [{"to": reject} | how, {"to": "next"}]
        choice = {"type": "decision", "branches": branches}
        decision = draft.add("steps", f"{task}_quality", choice, "Scrap?")
        draft.tree["steps"][task]["to"] = decision
        for machine in {shop.machines[each] for each in shop.choices[centres[0]]}:
            draft.tree["resources"][machine].setdefault("rejects_at", []).append(reject)
        added[task] = decision, reject
        if len(centres) == 1 and _is_revisited(shop, centres[0]):
            text = (
                "its scrap also counts against any of them that did an earlier operation on the"
                " lot. With one step for all the centres, it does not."
            )
            draft.remark("Approximated", text, name)
    if added:
        worst = max(shares, key=shares.__getitem__)
        text = (
            "a centre's quality is the share of its pieces that are good, in this mix of parts:"
            f" at worst {100 * (1 - shares[worst]):.4g}%, at {quoted(shop.names('centre')[worst])}."
            " For OEE, lots are counted as scrap at random in that proportion, and carry on."
        )
        draft.remark("Assumed", text, "Quality")
    return added


def _is_revisited(shop: Shop, cell: str) -> bool:
    """Whether a part that has this choice of centres may go to them for another operation too."""
    centres = set(shop.choices[cell])
    if len(centres) < 2:
        return False
    visits = Counter(
        e.part for e in shop.operations if centres.intersection(shop.choices[e.centre])
    )
    return any(visits[each.part] > 1 for each in shop.operations if each.centre == cell)


def _shares(shop: Shop) -> dict[str, float]:
    """Of the pieces that each centre works on, those that it spoils."""
    worked, spoilt = defaultdict[str, float](float), defaultdict[str, float](float)
    for each in shop.operations:
        pieces = shop.lots[each.part] * each.lot * each.started
        worked[each.centre] += pieces
        spoilt[each.centre] += pieces * each.scrap
    return {centre: spoilt[centre] / (pieces or 1) for centre, pieces in worked.items()}


def _looked_up(shop: Shop, shares: dict[str, float]) -> str:
    rows = [[name, figure(shares[key], 6)] for key, name in shop.names("centre").items()]
    declared = {"key": "centre", "columns": ["centre", "share"], "rows": rows}
    return f"{shop.draft.add('tables', 'scrap', declared)}[{shop.attributes['centre']}].share"
