"""Characters with several weapons, from one fight to the next."""

import io
import json
import tomllib

import pytest

import gambeson
from gambeson import Fight, InputError, Library
from gambeson.cli.main import execute
from tests.support import EXAMPLES, GAMES

PARTY = 'game = "sr2"\n' + "".join(
    f"""
[{name}]
side = "runners"
body = {body}
strength = {body}
armour = "jacket"
notes = "Owes Mr Johnson."
weapons.smg = {{ weapon = "smg", skill = 6, ammo = "apds", rounds = 3, clip = 30 }}
weapons.pistol = {{ weapon = "heavy-pistol", skill = 4, clip = 12 }}
weapons.sword = {{ weapon = "katana", skill = 5 }}
"""
    for name, body in (("razor", 6), ("wisp", 3), ("brick", 9), ("doc", 4))
)
GUARD = {"side": "law", "weapon": "9M", "skill": 4, "body": 4, "armour": "4/3"}
# One net success leaves a Moderate wound, of 3 boxes.
WOUND = {"attack": 1, "resist": 0}


@pytest.fixture
def party(tmp_path, home):
    (tmp_path / "party.toml").write_text(PARTY)
    return tmp_path / "party.toml"


def rounds(who):
    return {weapon.name: weapon.rounds for weapon in who.weapons}


def test_a_party_fights_is_saved_and_starts_the_next_fight_hurt(party, start):
    fight = start([party, {"guard": {**GUARD, "count": 4}}])
    for number, name in enumerate(("razor", "wisp", "brick", "doc"), 1):
        for using in ("smg", "pistol", "sword"):
            fight.attack(name, f"guard{number}", using=using, rolls={"attack": 1})
            fight.next()
    fight.attack("razor", "guard1")
    fight.set("guard1", physical=0, stun=0)
    fight.attack("guard1", "wisp", rolls=WOUND)
    fight.next()
    fight.condition("wisp", "limping", lasts="10m")
    before = fight.status()
    assert rounds(before["razor"]) == {"smg": 24, "pistol": 11, "sword": None}
    assert before["wisp"].left["Physical"] == 7
    fight.save(side="runners")
    by_name = {"game": "sr2", **{name: {"side": "runners"} for name in ("razor", "wisp", "brick", "doc")}}
    for later in (
        start(fight.export(side="runners")),
        start(None, from_fight=fight, side="runners"),
        start(by_name),
    ):
        assert [(who.name, who.fields) for who in later.status().combatants] == [
            (who.name, who.fields) for who in before.combatants[:4]
        ]
    assert "limping (10 minutes)" in start(fight.export()).status()["wisp"].condition


def test_the_same_in_the_shell(party, capsys, tmp_path):
    def run(*words):
        assert not execute([*map(str, words)]), capsys.readouterr().err
        return capsys.readouterr().out

    run("fight", "start", party)
    run("fight", "add", "guard", *(word for name, value in GUARD.items() for word in (f"--{name}", value)))
    run("fight", "attack", "guard", "doc", "--roll", "attack=1", "--roll", "resist=0")
    run("fight", "attack", "doc", "guard", "--using", "pistol")
    run("fight", "set", "doc", "stun=4"), run("fight", "set", "doc", "stun=+2")
    run("fight", "next")
    (tmp_path / "after.toml").write_text(run("fight", "export", "--side", "runners"))
    run("fight", "save", "doc")
    for words in (
        [("start", tmp_path / "after.toml")],
        [("start", "--from", "party", "--side", "runners")],
        [("start", "sr2"), ("add", tmp_path / "after.toml")],
        [("start", "sr2"), ("add", "doc")],
    ):
        for each in words:
            run("fight", *each)
        (doc,) = json.loads(run("fight", "status", "doc", "--json"))["combatants"]
        assert (doc["left"], doc["weapons"][1]["rounds"]) == ({"Physical": 7, "Stun": 4}, 11)
    hit = json.loads(run("hit", "sr2", "--attacker", "doc", "--using", "pistol", "--body", 3, "--json"))
    assert (hit["question"]["weapon"], hit["attacker"]["loaded"]) == ("heavy-pistol", 10)


def test_saved_as_new_it_has_no_harm_or_wear_and_full_weapons(party, start):
    fight = start([party, {"guard": {**GUARD, "weapon": "14D", "ammo": "explosive"}}], rules={"wear": "both"})
    fresh = fight.status()["brick"]
    fight.attack("brick", "guard", using="pistol", rolls={"attack": 0})
    fight.attack("guard", "brick", rolls={"attack": 1, "resist": 4})
    assert fight.status()["brick"].armour != fresh.armour
    fight.save("brick", as_new=True, name="Brick again")
    again = start({"game": "sr2", "b": {"like": "brick again"}}).status()["b"]
    assert (again.tracks, again.armour, again.weapons) == (fresh.tracks, fresh.armour, fresh.weapons)
    fight = start({"game": "d20", "vex": {"weapon": "glock-17", "loaded": 17, "hp": 9}, "b": {}})
    fight.attack("vex", "b")
    fight.save("vex", as_new=True)
    assert Library("d20").show("vex").values["loaded"] == 17


@pytest.mark.parametrize("game", GAMES)
def test_an_export_brings_back_every_stat_block(game, start):
    fight = start(EXAMPLES / "fights" / f"{game}.toml")
    sided = [who for who in fight.status().combatants if who.side]
    for who in sided[:3]:
        fight.attack(who.name, sided[-2].name, **({"range": 8} if game == "ft" else {}))
    text = str(fight.export())
    later = start(tomllib.loads(text)).status()
    for who in fight.status().combatants:
        assert (later[who.name].tracks, later[who.name].weapons) == (who.tracks, who.weapons)


def test_an_export_carries_its_switches_and_the_gear_that_only_its_fight_has(tmp_path, start):
    (tmp_path / "g.toml").write_text('[weapon.zapper]\ndamage = "3"')
    roster = {
        "game": "d20",
        "rules": {"tough_stacks": False},
        "combatants": {"game": {"weapon": "zapper"}, "b": {}},
    }
    exported = start(roster, gear=tmp_path / "g.toml").export()
    later, joined = start(exported), start({"game": "d20"})
    assert "tough_stacks" in joined.add(exported).warnings[0]
    assert not later.status().rules.tough_stacks
    assert [fight.attack("game", "b").result.damage for fight in (later, joined)] == [3, 3]


RAZOR = tomllib.loads(PARTY)["razor"]


def test_using_picks_the_weapon_in_every_question():
    flat = {"weapon": "heavy-pistol", "skill": 4, "clip": 12, "body": 6, "strength": 6, "armour": "jacket"}
    for ask in (
        lambda block, **using: gambeson.hit("sr2", attacker=block, target=GUARD, seed=1, **using).steps,
        lambda block, **using: gambeson.odds("sr2", attacker=block, target=GUARD, **using).measures,
        lambda block, **using: [
            cell.value for cell in gambeson.compare("sr2", attacker=block, vary="body=2,5", **using).cells
        ],
        lambda block, **using: gambeson.duel("sr2", block | using, GUARD, turns=2).win,
    ):
        assert ask(RAZOR, using="Pistol") == ask(flat) != ask(RAZOR)
    with pytest.raises(InputError, match="Did you mean pistol"):
        gambeson.hit("sr2", attacker=RAZOR, using="pistl")


def test_changing_and_reloading_one_weapon_leaves_the_others(party, start):
    fight = start([party, {"guard": GUARD}])
    fight.attack("razor", "guard"), fight.attack("razor", "guard", weapon="heavy-pistol")
    fight.set("razor", using="pistol"), fight.reload("razor")
    assert rounds(fight.status()["razor"]) == {"pistol": 12, "smg": 27, "sword": None}
    fight.set("razor", **{"weapons.smg.ammo": "gel", "weapons.sword": "", "weapons.club": "6M"})
    fight.reload("razor", using="smg")
    weapons = fight.status()["razor"].weapons
    assert [(each.name, each.ammo, each.rounds) for each in weapons] == [
        ("pistol", None, 12),
        ("smg", "gel", 30),
        ("club", None, None),
    ]


def test_a_weapon_from_outside_the_stat_block_counts_its_own_rounds(tmp_path, start):
    (tmp_path / "g.toml").write_text('[weapon.snub]\ndamage = "5L"\nclip = 15')
    fight = start({"game": "sr2", "kat": {**GUARD, "clip": 8}, "cop": GUARD}, gear=tmp_path / "g.toml")
    for left in (14, 13):
        assert f"{left} left" in str(fight.attack("kat", "cop", weapon="snub"))
    assert rounds(fight.status()["kat"]) == {None: 8, "snub": 13}
    fight.reload("kat", using="snub")
    assert "14 left" in str(fight.attack("kat", "cop", weapon="snub"))


def test_the_ranking_tries_every_weapon_and_round(start):
    weapons = {"club": "1d4", "gun": "2d6", "rifle": {"weapon": "1d12", "damage_bonus": 2}}
    fight = start({"game": "d20", "vex": {"weapons": weapons}, "orc": {"hp": 12}})
    ranked = [(each.using, each.damage, each.down) for each in fight.rank("vex", "orc").entries]
    assert ranked == [
        ("rifle", pytest.approx(8.5), pytest.approx(3 / 12)),
        ("gun", pytest.approx(7), pytest.approx(1 / 36)),
        ("club", pytest.approx(2.5), 0),
    ]
    fight = start({"game": "sr2", "razor": RAZOR, "guard": GUARD})
    entries = fight.rank("razor", "guard").entries
    assert sorted(each.using for each in entries if each.loaded) == ["pistol", "smg", "sword"]
    assert sum(each.using == "sword" for each in entries) == 1
    gel = next(each for each in entries if (each.using, each.ammo) == ("pistol", "gel"))
    assert gel.down == fight.odds("razor", "guard", using="pistol", ammo="gel").down_by[1]


def test_fights_are_listed_renamed_copied_deleted_and_restored(party):
    fight = Fight.start(party)
    fight.next()
    spare = fight.rename("Dock Job").copy("spare")
    spare.undo()
    with pytest.raises(InputError, match="already a fight"):
        spare.rename("dock job")
    listed = {each.name: each for each in Fight.list().entries}
    assert {name: each.turn for name, each in listed.items()} == {"dock-job": 2, "spare": 1}
    assert [who.name for who in listed["spare"].combatants] == ["razor", "wisp", "brick", "doc"]
    assert listed["spare"].started <= listed["spare"].played
    Fight("Dock Job").delete()
    assert [[each.name for each in Fight.list(deleted).entries] for deleted in (False, True)] == [
        ["spare"],
        ["dock-job"],
    ]
    assert Fight.restore().undo().text.startswith("Undone: Turn 2")
    spare.file.write_text("scribble")
    assert "not a fight" in {each.name: each for each in Fight.list().entries}["spare"].fault


def test_a_stat_block_takes_nothing_from_a_library_entry_of_the_same_name(start):
    Library("d20").add("character", "vex", {"hp": 30, "hp_lost": 9, "weapon": "glock-17", "loaded": 4})
    assert start({"game": "d20", "vex": {"hp": 12}}).status()["vex"].fields == {"hp": 12}
    fight = start({"game": "d20"})
    assert "not the vex of your library" in fight.add("vex", hp=12).warnings[0]
    assert "loaded 4" in fight.add("twin", "vex", weapon="knife", hp_lost="+1").warnings[0]
    assert fight.status()["twin"].fields == {"hp": 30, "hp_lost": 10, "weapon": "knife"}


def test_a_typed_weapon_picks_a_named_one_or_leaves_their_rounds_behind():
    own, other = (gambeson.hit("sr2", weapon, attacker=RAZOR, body=3).question for weapon in ("katana", "7M"))
    assert (own.weapon, own.skill, other.ammo, other.rounds) == ("katana", 5, "regular", 1)


def test_a_stat_block_or_a_roster_can_be_piped_in(start, monkeypatch):
    fight = start({"game": "d20"})
    for text, given in (("hp = 7", ("orc", "-")), ("[elf]\nhp = 5", ("-",))):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        fight.add(*given)
    assert {who.name: who.fields.hp for who in fight.status().combatants} == {"orc": 7, "elf": 5}


def test_what_lasts_only_for_a_turn_is_not_carried_over(start):
    ships = {"game": "ft", "a": {"side": "x", "weapon": "beam-2", "hull": 9}, "b": {"side": "y", "hull": 90}}
    fight = start(ships)
    fight.attack("a", "b", range=5)
    later = start(fight.export())
    assert later.odds("a", "b", range=5).warnings == []
    assert later.odds("a", "b", range=5).measures["damage"].mean == pytest.approx(2 * 0.8)
    fight = start({"game": "d20", "a": {"initiative": 30}, "b": {"initiative": 0}})
    assert fight.status()["b"].fields.flat_footed
    assert fight.export("b").as_dict()["b"].get("flat_footed") in (None, False)


def test_a_ships_own_magazine_and_a_weapon_from_outside_count_apart(start):
    ships = {"game": "ft", "a": {"weapon": "2x mkp", "hull": 9}, "b": {"hull": 900}}
    fight = start(ships)
    fight.attack("a", "b", range=5, only="1x mkp"), fight.attack("a", "b", range=5, weapon="submunition-pack")
    fight.next()
    a = fight.status()["a"]
    assert (a.fault, a.fields.spent) == (None, "mkp")
    assert fight.odds("a", "b", range=5, weapon="submunition-pack").measures["damage"].mean == 0


@pytest.mark.parametrize("ending", [".toml", ".csv", ".xlsx"])
def test_conditions_go_to_the_library_and_through_its_files_to_the_next_fight(ending, start):
    fight, library = start({"game": "d20", "ann": {"hp": 9, "weapon": "1d4"}}), Library("d20")
    fight.condition("ann", "cursed, by Dr. No")
    fight.condition("ann", "tracked", lasts="3 turns", hidden=True)
    fight.next()
    fight.save("ann")
    sheet = library.export(ending)
    library.remove("ann")
    library.add_file(sheet, f"party{ending}")
    later = start({"game": "d20", "ann": {}}).status()["ann"]
    assert later.conditions == [
        {"text": "cursed, by Dr. No", "lasts": None, "hidden": False},
        {"text": "tracked", "lasts": "2 turns", "hidden": True},
    ]
    assert "conditions" not in later.fields and gambeson.odds("d20", attacker="ann", target="ann")
    fight.save("ann", as_new=True)
    assert not start({"game": "d20", "ann": {}}).status()["ann"].conditions
