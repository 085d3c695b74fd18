"""Rolls in players' notation, each with the same roll written in icepool."""

from icepool import Die, Pool, d, highest, lowest

FUDGE = Die([-1, 0, 1])


def ace(sides, depth):
    """Deep enough that what is cut off is far below the tolerance of a comparison."""
    return d(sides).explode(depth=depth)


def again_once(sides, *faces):
    return d(sides).reroll(faces, depth=1)


def hits(count, die, least):
    return count @ die.map(lambda face: int(face >= least))


def hits_with_further_dice(count, sides, least, depth):
    from icepool import Again

    return count @ Die(
        [int(face >= least) + (Again if face == sides else 0) for face in range(1, sides + 1)],
        again_depth=depth,
    )


ROLLS = {
    "2d6+1": lambda: 2 @ d(6) + 1,
    "4dF": lambda: 4 @ FUDGE,
    "d%": lambda: 1 @ d(100),
    "(1d6+2)*3": lambda: (d(6) + 2) * 3,
    "(3d10-1d8)/2": lambda: (3 @ d(10) - d(8)) // 2,
    "1d6*1d8": lambda: d(6) * d(8),
    "20d6": lambda: 20 @ d(6),
    "40d12": lambda: 40 @ d(12),
    "2d20kh1": lambda: d(20).highest(2),
    "3d20kl1+5": lambda: d(20).lowest(3) + 5,
    "4d6kh3": lambda: d(6).highest(4, 3),
    "3d6kl2": lambda: d(6).lowest(3, 2),
    "6d10kh3": lambda: d(10).highest(6, 3),
    "12d8dl4": lambda: d(8).highest(12, 8),
    "5d12dh1dl1": lambda: d(12).pool(5)[1:4].sum(),
    "4d6ro1kh3": lambda: again_once(6, 1).highest(4, 3),
    "2d6ro<=2": lambda: 2 @ again_once(6, 1, 2),
    "8d6rr1": lambda: 8 @ d(6).reroll([1], depth="inf"),
    "3d6!": lambda: 3 @ ace(6, 18),
    "1d10!>=9": lambda: d(10).explode([9, 10], depth=20),
    "5d10!!kh3": lambda: ace(10, 14).highest(5, 3),
    "{1d8, 1d6}kh1": lambda: highest(d(8), d(6)),
    "{2d6, 1d12, 3d4}kl1": lambda: lowest(2 @ d(6), d(12), 3 @ d(4)),
    "{1d8!!, 1d6!!}kh1": lambda: highest(ace(8, 16), ace(6, 18)),
    "{d4, d6, d8, d8, d12}kh2": lambda: Pool([d(4), d(6), d(8), d(8), d(12)]).highest(2).sum(),
    "10d6>=5": lambda: hits(10, d(6), 5),
    "20d6ro1>=3": lambda: hits(20, again_once(6, 1), 3),
    "8d10!cs>7": lambda: hits_with_further_dice(8, 10, 8, 14),
    "6d6!!cs>=9": lambda: hits(6, ace(6, 1), 9),
}
