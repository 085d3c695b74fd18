"""The ammunition article's workbench."""

from gambeson.games.sr2.workshop.custom import BuildFields, build
from gambeson.games.sr2.workshop.handloads import HandloadFields, handload
from gambeson.games.sr2.workshop.loadout import LoadoutFields, loadout
from gambeson.games.sr2.workshop.surgery import SurgeryFields, surgery
from gambeson.model.game import Tool

TOOLS = {
    "handload": Tool("Prepare rounds by hand: target number, time, cost and odds.", HandloadFields, handload),
    "build": Tool("Build a custom weapon: target numbers, time, cost and odds.", BuildFields, build),
    "loadout": Tool("Weight, cost, availability and legality of a list of rounds.", LoadoutFields, loadout),
    "surgery": Tool("The odds of treating a wound with a talon or mercury in it.", SurgeryFields, surgery),
}
