"""Where the articles slip, and what is done instead."""

from gambeson.model.game import Erratum

ERRATA = (
    Erratum(
        "Barrier ratings, example A3",
        "A 14S rifle, and perhaps a 7M burst, wear 10/7 armour.",
        "Neither does: the ratings to reach half of are 68 and 136.",
    ),
    Erratum(
        "Barrier ratings, examples D4a and D5",
        "The loss is measured from the Damage Barrier Rating, and 11 / 3.5 is 4.",
        "Both sums start from the unmultiplied rating, and D5 rounds up. The examples are followed.",
    ),
    Erratum(
        "Barrier ratings, example A5",
        "The jacket is still 5/3, though its gel packs have just lost a point.",
        "Every loss from one attack is worked out from the ratings before it.",
    ),
    Erratum(
        "Ammunition, flechettes",
        "The target resists with twice the higher rating, as if that were the rulebook's rule.",
        "The rulebook doubles only Impact. The article is followed; a switch gives the rulebook's.",
    ),
    Erratum(
        "Ammunition, APDS",
        "Successes past Deadly strip armour even when the wound is staged below Deadly.",
        "Net successes cannot do both, so the attacker's own successes are counted.",
    ),
    Erratum(
        "Ammunition, APDU against vehicles",
        "Like a heavy weapon, it loses no Power or level.",
        "Heavy weapons lose both. APDU keeps its level and ignores Body; half the armour still counts.",
    ),
    Erratum(
        "Ammunition, timed explosive",
        "The 0.2 s delay is the better one against heavy armour.",
        "By its own rules it is never better. They are kept; a switch changes the short fuse.",
    ),
    Erratum(
        "Ammunition, handloads",
        "A heavy pistol handload has target number 5.",
        "Half of Power 9, rounded down, is 4; a switch rounds it up.",
    ),
    Erratum(
        "Ammunition, custom weapons",
        "A Walther 2100 takes 20 x 3 = 60 minutes.",
        "Power 14 / 3 rounds up to 5, so it takes 100.",
    ),
    Erratum(
        "Ammunition, custom weapons",
        "The Manhunter takes 10 + 10 x 3 = 60 minutes and has target number 7, as does the Ingram.",
        "The times need brackets and count a smartlink. With it, both target numbers are 8.",
    ),
)
