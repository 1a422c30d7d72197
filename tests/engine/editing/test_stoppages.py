"""Stoppages that apply to some members follow them, and are told apart by them."""

import re

from headrace.checks import check
from headrace.editing.skills import follow_members
from headrace.experiments.levers import levers_of
from headrace.model.document import parse_document
from headrace.model.edits import get, set_value
from headrace.reports.assumptions import assumptions_of

DOCUMENT = parse_document("""
format: 1
run: {length: 100}
resources:
  shop:
    label: Shop
    members: {Saw: {count: 1}, Mill: {count: 1}, Drill: {count: 1}}
    failures:
      - {name: breakdown, members: saw, between: 20, repair: 5}
      - {name: breakdown, members: [Mill, Drill], between: 40, repair: 10}
      - {name: jam, between: 70, repair: 2}
generators: {g: {type: interarrival, every: 10, to: work}}
steps: {work: {duration: 5, needs: shop}}
scenarios: {other: {resources.shop.failures.2.members: [Saw]}}
""")


def with_members(*names):
    members = {name: {"count": "1"} for name in names}
    after = set_value(DOCUMENT.tree, ("resources", "shop", "members"), members)
    return follow_members(DOCUMENT.tree, after, "shop", ())


def members_named(tree):
    return [kind.get("members") for kind in get(tree, ("resources", "shop", "failures"))]


def test_a_renamed_member_keeps_its_stoppages():
    tree = with_members("Band saw", "Mill", "Drill")
    assert members_named(tree) == ["Band saw", ["Mill", "Drill"], None]
    assert tree["scenarios"]["other"] == {"resources.shop.failures.2.members": ["Band saw"]}


def test_a_deleted_members_stoppages_do_not_pass_to_the_others():
    assert members_named(with_members("Mill")) == [["Mill"], None]


def test_advice_tells_members_apart_by_their_stoppages():
    titles = [lever.input.title for lever in levers_of(check(DOCUMENT))]
    assert "Shop › Failures 2 (breakdown of Mill and Drill) › Repair time" in titles
    assert not [title for title in titles if re.search(r"Failures \d ›", title)]  # each is named
    counts = [title for title in titles if "Members" in title]
    assert counts == ["Shop › Members › Saw", "Shop › Members › Mill"]  # Drill is like Mill


def test_the_shared_page_says_whose_each_stoppage_is():
    [shop] = assumptions_of(check(DOCUMENT))["People and equipment"]
    _, second, third = (words for title, words in shop.facts if title == "Stoppage")
    assert "applies to: Mill, Drill" in second and "40 min" in second
    assert "applies to" not in third
