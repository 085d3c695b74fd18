"""A study's or a tool's faults come all at once, each under the control that holds it."""

import json

import pytest

from gambeson.web.app import respond
from gambeson.web.routes import Request
from gambeson.web.site import Site

SLA = "compare/sla?attacker=Ganger&target=Ganger&vary=armour"
D20 = "hit/d20?weapon=2d8&attack_bonus=9&defense=10&threat=15&seed=1"


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("compare/sr2?weapon=9M&vary=armour=jackt,vest&vary=ammo=apdz&level=x", {"armour", "ammo", "level"}),
        ("compare/sr2?weapon=9M&vary=body=0..3&vary=roll.attack&skill=x", {"body", "roll.attack", "skill"}),
        ("compare/sr2?weapon=9M&vary=armour=2..5&vary=ammo=apds,gel&skill=x", {"skill"}),
        (
            "hit/ft?weapon=beam-3,beam-2&range=9&dice.beam-3=7,1,1&dice.beam-2=4,5,5",
            {"roll.beam-3", "roll.beam-2"},
        ),
        ("odds/d20?attacker=Nobody&target=Ganger&range=x", {"attacker", "range"}),  # and not their weapon
        ("odds/sr2?attacker=Nobody&target=No one", {"attacker", "target"}),
        (f"{SLA}&versus.locations=banana", {"versus.locations"}),
        (
            f"{SLA}&versus.locations=banana&rule.locations=pear&hits=x",
            {"versus.locations", "rule.locations", "hits"},
        ),
        (
            "duel/sr2?a=Ganger&b=Ganger&vary=a.skill=9..1&vary=turns=0..3&b.body=x",
            {"a.skill", "turns", "b.body"},
        ),
        ("duel/d20?a=Ganger&b=Ganger&vary=a.armour=tin&vary=b.armour=foil", {"a.armour", "b.armour"}),
        ("workshop/sr2/handload?weapon=zz&ammo=yy&rounds=0", {"weapon", "ammo", "rounds"}),
        ("workshop/sr2/handload?weapon=heavy-pistol&ammo=shot&workplace=kit", {"ammo", "workplace"}),
        ("workshop/sr2/handload?weapon=9M&workplace=kit&skill=x", {"skill", "workplace"}),
        ("workshop/sr2/handload?weapon=9M&workplace=kit&theory=x", {"theory"}),  # a kit will do for research
        ("workshop/sr2/handload?weapon=zz&ammo=shot", {"weapon"}),  # it may be a shotgun
        ("workshop/sr2/handload?weapon=9M&ammo=yy&electronics=3", {"ammo"}),
        ("workshop/sr2/build?weapon=9M&electronics=3", {"electronics", "gun"}),
        ("workshop/sr2/handload?weapon=9M&skill=2&dice.work=7&dice.check=8", {"roll.work", "roll.check"}),
        (f"{D20}&dice.attack=25&dice.damage=7,0", {"roll.attack", "roll.damage"}),
        (f"{D20}&dice.attack=25&dice.damage=1,2,3,4", {"roll.attack"}),  # four dice suit a critical
        ("hit/sr2?weapon=9M&skill=3&body=2&dice.attack=4&dice.resist=3", {"roll.attack", "roll.resist"}),
        (
            "workshop/ft/price?ship=nope&attacker_ship=nada&integral=1&range=x",
            {"ship", "attacker_ship", "range"},
        ),
    ],
)
def test_every_fault_is_found(question, fields):
    path, _, query = question.partition("?")
    errors = json.loads(respond(Site(), Request("GET", f"/api/{path}.view", query)).body)["errors"]
    assert sorted(each["field"] for each in errors) == sorted(fields)


@pytest.mark.parametrize(("name", "of_files"), [("Dr. Quill", False), ("Quill", False), ("quill.toml", True)])
def test_only_what_looks_like_a_file_is_told_of_files(name, of_files):
    reply = respond(Site(), Request("GET", "/api/odds/d20.view", f"attacker={name}"))
    assert ("file" in json.loads(reply.body)["error"]["text"]) == of_files
