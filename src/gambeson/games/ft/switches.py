"""The article's options, and the rulings that a table could take the other way."""

from typing import Literal

from gambeson.model.fields import Fields, switch

SAMPLE_TABLE = "001122/000122/000112/000012/000011/000001"


class Switches(Fields):
    rerolls: Literal["cascade", "hits", "off"] = switch(
        "cascade",
        "A re-rolled 6 is damage inside the ship, which ignores Integral Armor as it does screens; "
        "or a further hit, which meets it; or is not played.",
        "article",
    )
    scatterguns: Literal["screens", "k-gun"] = switch(
        "screens",
        "Scatterguns read Integral Armor as screens. The option makes each hit a class-1 K-gun hit.",
        "article",
    )
    plain_dice: Literal["subtract", "k-gun"] = switch(
        "subtract",
        "A die of one-point hits loses the class. The option makes each hit a class-1 K-gun hit.",
        "article",
    )
    screens: Literal["all", "two", "none"] = switch(
        "all",
        "The article wants screens to reach the top level, or none at all. The Fleet Books stop at two.",
        "article",
    )
    points_per_mass: float = switch(
        5, "The author chose 5 to err on the dear side, and allows 4.5 or 4.", "article", low=0, high=100
    )
    k_gun_points: float = switch(
        3, "Points a MASS for K-guns and MKPs, cut from the books' 4.", "article", low=0, high=100
    )
    torpedo_points: float = switch(
        3,
        "Points a MASS for torpedoes and missiles: the books' 3, as the author only wonders about 2.5 or 2.",
        "article",
        low=0,
        high=100,
    )
    torpedo_range: int = switch(
        100,
        "Range of torpedoes and missiles, in percent. The author suggests more, and gives no figure.",
        "article",
        low=100,
        high=300,
    )
    scale: Literal["four", "six"] = switch(
        "four", "Levels 0 to 3, or the six levels, 0 to 5, that the author only sketches.", "article"
    )
    beam_table: str = switch(
        SAMPLE_TABLE,
        "With six levels: what faces 1 to 6 score at each level. A sample: the article has none.",
        "assumed",
    )
    accuracy: int = switch(
        1,
        "With six levels: the bonus on every roll to hit. The article asks for one and gives no figure.",
        "assumed",
        low=0,
        high=4,
    )
    stacking: Literal["higher", "add"] = switch(
        "higher",
        "Beams meet the higher of screens and Integral Armor, which is said to count as a level.",
        "ruling",
    )
    k_gun_class: Literal["doubling", "damage"] = switch(
        "doubling",
        "A K-gun's lowered class sets only its chance to double, the one use named; or its damage as well.",
        "ruling",
    )
    reroll_layer: Literal["next", "hull"] = switch(
        "next",
        "Each re-roll lands one layer deeper (Fleet Books), or straight on the hull (Cross Dimensions).",
        "base",
    )
    integral_check: Literal["system", "core"] = switch(
        "system",
        "The article gives no number, so it fails like any system. A core system needs one pip more.",
        "ruling",
    )
    point_defence: bool = switch(
        True, "Point defence is rolled against missiles, bolts and fighters.", "base", earlier=False
    )
    once_a_turn: bool = switch(
        True, "In a fight, a ship's second attack fires only what its first did not.", "base", earlier=False
    )
    initiative: bool = switch(
        True, "Each side rolls a die every turn, and ships fire in turn, winner first.", "base", earlier=False
    )
    torpedo_control: bool = switch(
        False,
        "Pulse torpedoes need a fire control of their own. So in the second edition; unconfirmed in the Fleet Books.",
        "ruling",
    )
    core_systems: bool = switch(
        False, "The bridge, life support and power core roll at thresholds, and need one pip more.", "base"
    )
