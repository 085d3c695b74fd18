"""Names for values whose type each game chooses. Code that serves every game only passes them on."""

from typing import Any, TypeAlias

AnyAttacker: TypeAlias = Any
AnyTarget: TypeAlias = Any
AnyPlan: TypeAlias = Any
AnyEffect: TypeAlias = Any
AnySwitches: TypeAlias = Any  # an instance of the game's `switches`
AnyFields: TypeAlias = Any  # an instance of the model that an attack, a tool or an action declares
AnyReading: TypeAlias = Any  # a `Reading`, which is defined with the inputs
