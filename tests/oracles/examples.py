"""The three example games, written in icepool. Each attack is a Die of what it does."""

from functools import cache

from icepool import Die, d, highest


def aces(skill, damage, parry, toughness, shaken=False, cap=4):
    """(wounds, shakes). Dice are followed only as far as the highest number that matters."""

    def ace(sides, upto):
        return d(sides).explode(depth=upto // sides)

    def blow(total):
        if total < toughness:
            return (0, 0)
        return (max(int(shaken), min(cap, (total - toughness) // 4)), 1)

    most = toughness + 4 * cap
    plain = sum((ace(sides, most) for sides in damage[1:]), ace(damage[0], most))
    hit, raised = plain.map(blow), (plain + ace(6, most)).map(blow)
    trait = highest(ace(skill, parry + 4), ace(6, parry + 4))
    return trait.map(lambda total: (0, 0) if total < parry else hit if total < parry + 4 else raised)


def aces_fight(attacks, grit, **attack):
    """The chance of being down by each attack, with a roll to rally between them."""
    blows = {shaken: aces(**attack, shaken=shaken) for shaken in (False, True)}

    def strike(wounds, shaken):
        return blows[shaken].map(lambda more, shakes: (min(grit, wounds + more), shaken or bool(shakes)))

    def rally(wounds, shaken):
        return d(6).explode(depth=3).map(lambda total: (wounds, shaken and total < 4 + wounds))

    state, down = Die([(0, False)]), []
    for _ in range(attacks):
        state = state.map(strike).map(rally)
        down.append(float(state.marginals[0].probability(grit)))
    return down


def ranks(dice, skill, wounds_on, save, hit_rerolls=(), wound_rerolls=()):
    """Wounds that are not saved."""
    hit = d(6).reroll(hit_rerolls, depth=1) >= skill
    wound = d(6).reroll(wound_rerolls, depth=1) >= wounds_on
    return ((dice @ hit) @ wound) @ (d(6) < save)


def chrome(needs, damage, stops):
    """(damage, the place that loses a point or -1)."""

    def pierce(place):
        def through(total):
            dealt = max(0, total - stops[place]) * (2 if place == 0 else 1)
            return (dealt, place if dealt and stops[place] else -1)

        return damage.map(through)

    hit = Die({0: 1, 1: 4, 2: 5}).map(pierce)
    return (d(10).explode(depth=needs // 10) >= needs).if_else(hit, (0, -1))


def chrome_fight(attacks, health, needs, damage, stops):
    @cache
    def shot(left):
        return chrome(needs, damage, left)

    def strike(hurt, left):
        def after(dealt, place):
            worn = tuple(points - (at == place) for at, points in enumerate(left))
            return (health, stops) if hurt + dealt >= health else (hurt + dealt, worn)

        return shot(left).map(after)

    state, down = Die([(0, stops)]), []
    for _ in range(attacks):
        state = state.map(strike, star=True)
        down.append(float(state.marginals[0].probability(health)))
    return down
