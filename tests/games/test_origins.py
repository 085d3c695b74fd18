"""A rule that is credited to an article says where the article states it."""

from importlib import import_module
from pkgutil import walk_packages

import gambeson
from gambeson import games
from gambeson.dice.notes import Rule


def test_every_rule_from_an_article_names_its_section():
    modules = [import_module(each.name) for each in walk_packages(games.__path__, "gambeson.games.")]
    rules = {rule for module in modules for rule in vars(module).values() if isinstance(rule, Rule)}
    assert len(rules) > 100
    assert [rule.name for rule in rules if (rule.origin == "article") != bool(rule.section)] == []


def test_a_step_carries_the_section():
    steps = gambeson.hit("d20", "2d10", armour="10/+3").steps
    assert {step.section for step in steps if step.origin == "article"} == {"Calculating Damage"}
