from gambeson import Rule, house_rule

BRUISE = Rule("Bruising", switch="bruising")


@house_rule("d20", "roll")
def bruising(usual, plan, dice):
    """A hit that the armour stops still bruises for 1 hit point, on 4 or more on a d6."""
    result = usual(plan, dice)
    if result.outcome != "bounced":
        return result
    bruise = dice.reaches("bruise", 1, 6, 4)
    dice.note(BRUISE, "needs 4 on a d6: {} damage", bruise)
    return result._replace(outcome="bruised", damage=1) if bruise else result
