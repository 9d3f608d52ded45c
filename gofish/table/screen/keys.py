"""From a key to an action. A letter or a digit means different things at different steps."""

from types import MappingProxyType

from gofish.engine.cards import RANKS, SUITS, Rank
from gofish.table.screen.actions import Action, Command, PickRank, PickSuit, PickTarget, Stray
from gofish.table.screen.scene import Phase, Scene

RANK_KEYS = MappingProxyType(dict(zip("a234567890jqk", RANKS, strict=True)) | {"t": Rank.TEN})
SUIT_KEYS = MappingProxyType(dict(zip("cdhs", SUITS, strict=True)))
COMMAND_KEYS = MappingProxyType(
    {
        "enter": Command.CONFIRM,
        "ctrl+j": Command.CONFIRM,  # an Enter that was typed while the program was starting
        "space": Command.SKIP,
        **dict.fromkeys(("escape", "backspace"), Command.BACK),
        **dict.fromkeys(("right", "down", "tab"), Command.NEXT),
        **dict.fromkeys(("left", "up"), Command.PREVIOUS),
        **dict.fromkeys(("?", "f1"), Command.HELP),
        "h": Command.HINT,
        "l": Command.LOG,
        "n": Command.NEW_GAME,
        "r": Command.REMATCH,
        "x": Command.EXIT,
    }
)


def action_for(key: str, scene: Scene) -> Action:
    targets = {scene.number_of(seat): seat for seat in scene.others}
    if scene.phase == Phase.RANK and key in RANK_KEYS:
        return PickRank(RANK_KEYS[key])
    if scene.phase == Phase.RANK and key == "1":
        return Stray("For tens, press 0 or T. For aces, press A.")
    if scene.phase == Phase.SUIT and key in SUIT_KEYS:
        return PickSuit(SUIT_KEYS[key])
    if scene.phase == Phase.TARGET and key in targets:
        return PickTarget(targets[key])
    return COMMAND_KEYS.get(key, Stray())
