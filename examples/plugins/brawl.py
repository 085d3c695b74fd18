"""Brawl: a game with an order of play. The quick act twice a turn, and each action holds one punch."""

from gambeson import Combat, Effect, Fields, Game, Initiative, Limit, Order, Rule, Track, field, register

PUNCH, SPEED = Rule("Punch"), Rule("Speed")


class Attack(Fields):
    punch: int = field(..., "Bruises that a punch leaves.", 1, 9, common=True, example="2")


class Target(Fields):
    speed: int | None = field(None, "Added to a d6 for initiative.", 0, 9)
    grit: int = field(6, "Bruises that it takes to yield.", 1, 50, common=True, size=True)
    bruises: int = field(0, "Bruises so far.", 0, 1000, state=True)


def roll(punch, dice):
    lands = dice.reaches("attack", 1, 6, 4)
    dice.note(PUNCH, "lands" if lands else "misses")
    return Effect("hit", punch) if lands else Effect("miss", 0)


def initiative(fighter, rules, dice):
    if fighter.target.speed is None:
        return None
    total = dice.total("initiative", 1) + fighter.target.speed
    dice.note(SPEED, "acts on {}, and on every 6 lower", total)
    return Initiative(tuple(range(total, 0, -6)))


def limits(fighter, target, rules, earlier):
    return [Limit(SPEED, "an action holds one punch")] if earlier.attacks else []


register(
    Game(
        "brawl", "Brawl", Attack, Target, lambda attack, target, rules, notes: attack.punch, roll,
        lambda target, effect, notes: target.but(bruises=target.bruises + effect.damage),
        down=lambda target: target.bruises >= target.grit,
        tracks=lambda target: [Track("bruises", target.grit, target.bruises)],
        order=Order(initiative),
        combat=Combat(limits=limits),
        example={"punch": 2},
    )
)  # fmt: skip
