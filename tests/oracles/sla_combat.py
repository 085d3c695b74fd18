"""SLA's phases and bursts in icepool, written from the rules alone."""

from collections import Counter
from functools import cache

from icepool import Die, d10

HEAD, TORSO = 0, 1
RANDOM = Die([0, 1, 1, 1, 1, 1, 2, 3, 4, 5])


def phases(dex):
    return [(3,), (2, 4), (1, 3, 5), (1, 2, 4, 5), (1, 2, 3, 4, 5)][min(4, max(0, dex - 1) // 3)]


def sizes(hits):
    return (-(-hits // 3), hits, hits // 2, hits // 2, -(-hits // 2), -(-hits // 2))


def rounds_that_hit(rule, rounds, bonus, auto_bonus):
    hit = (2 @ d10).map(lambda total: int(total + bonus >= 11))
    if rule == "each":
        return rounds @ hit
    if rule == "all":
        return hit * rounds
    landed = (2 @ d10).map(lambda total: max(0, min(rounds, (total + auto_bonus + rounds - 9) // 2)))
    return hit * landed


def blow(dmg, pen, pv):
    """(lethal, blunt)"""
    held = max(0, pv - pen)
    through = max(0, dmg - held)
    if through == 0:
        return 0, int(pen >= 0)
    return (0, through) if held else (through, 0)


def marked(track, size, lethal, blunt):
    return track[0] + lethal + max(0, track[1] + blunt - size), min(size, track[1] + blunt)


def burst(landed, where, weapon, pv, ids, hits):
    """The chance of each (lethal, blunt, Wounds, whether the target is down)."""
    dmg, pen, ad = weapon

    def tally(counts):
        blows = [
            (place, blow(dmg, pen, pv if ids[place] - ad * earlier > 0 else 0))
            for place, count in enumerate(counts)
            for earlier in range(count)
        ]
        head = total = (0, 0)
        for place, harm in blows:
            total = marked(total, hits, *harm)
            head = marked(head, sizes(hits)[HEAD], *harm) if place == HEAD else head
        lethal, blunt = (sum(harm[kind] for _, harm in blows) for kind in (0, 1))
        down = max(total) >= hits or max(head) >= sizes(hits)[HEAD]
        return lethal, blunt, sum(harm[0] > 0 for _, harm in blows), down

    def spread(count):
        places = where.pool(count).expand()
        return places.map(lambda struck: tally([struck.count(place) for place in range(6)]), star=False)

    return landed.map(spread)


def twice(landed, where, weapon, pv, ids, hits):
    """The chance that two bursts in one round drop the target: they fall as one long burst would."""
    return float(burst(landed + landed, where, weapon, pv, ids, hits).marginals[3].probability(True))


def duel(a, b, turns):
    """The chances that a and that b wins, with blunt blows to the torso: (dex, skill, damage, hits) each."""
    hit = [float((2 @ d10 + skill).probability(">=", 11)) for _, skill, _, _ in (a, b)]
    steps = []
    for phase in range(1, 6):
        acting = [who for who in (0, 1) if phase in phases((a, b)[who][0])]
        steps += [acting] if a[0] == b[0] else [[who] for who in sorted(acting, reverse=b[0] > a[0])]

    @cache
    def play(step, left):
        if min(left) <= 0 or step == turns * len(steps):
            return left[0] > 0 >= left[1], left[1] > 0 >= left[0]
        states = {left: 1.0}
        for who in steps[step % len(steps)]:
            after = Counter()
            for state, p in states.items():
                after[state] += p * (1 - hit[who])
                after[(state[0] - b[2], state[1]) if who else (state[0], state[1] - a[2])] += p * hit[who]
            states = after
        return tuple(sum(p * play(step + 1, state)[side] for state, p in states.items()) for side in (0, 1))

    return play(0, (a[3], b[3]))
