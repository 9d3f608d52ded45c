"""From a key to an action. A letter or a digit means different things at different steps."""

import re
import unicodedata

from gofish.engine.cards import RANKS, SUITS, Rank
from gofish.table.screen.actions import Action, Control, PickRank, PickSuit, PickTarget, Stray
from gofish.table.screen.scene import Phase

RANK_KEYS = dict(zip("a234567890jqk", RANKS, strict=True)) | {"t": Rank.TEN}
SUIT_KEYS = dict(zip("cdhs", SUITS, strict=True))
SEAT_KEYS = "1234567890"
COMMAND_KEYS = {
    "enter": Control.CONFIRM,
    "space": Control.SKIP,
    **dict.fromkeys(("escape", "backspace"), Control.BACK),
    **dict.fromkeys(("right", "down", "tab"), Control.NEXT),
    **dict.fromkeys(("left", "up"), Control.PREVIOUS),
    **dict.fromkeys(("?", "f1"), Control.HELP),
    "h": Control.HINT,
    "l": Control.LOG,
    "n": Control.NEW_GAME,
    "r": Control.REMATCH,
    "v": Control.REVIEW,
    "x": Control.EXIT,
}
HOW_TO_ANSWER = 'Press the key of the card, or G for "Go fish!"'
# N is for a new game, but here it is more likely to be the start of a typed `no`.
ANSWER_KEYS: dict[str, Action] = {"g": Control.GO_FISH, "n": Stray(HOW_TO_ANSWER)}
TAKE_A_RANK = (Phase.RANK, Phase.ANSWER)
OTHER_LAYOUT = "Switch to a Latin keyboard layout, or press the arrows and Enter. Ctrl-Q exits."

# Some terminals report these as keys, and with Caps Lock even send a letter along.
_MODIFIER = re.compile(r"(\w+\+)*((caps|num|scroll)_lock|(left|right|iso_level\d)_\w+)")


def key_name(name: str, character: str | None) -> str | None:
    """What a key event stands for, given Textual's name for it. None if it is no key press."""
    if _MODIFIER.fullmatch(name):
        return None
    if name == "ctrl+j":  # an Enter that was typed while the program was starting
        return "enter"
    is_typed = character and character.isprintable() and name != "space" and "ctrl+" not in name
    return (character if character and is_typed and "alt+" not in name else name).lower()


def action_for(key: str, phase: Phase, seats: int) -> Action:
    if phase == Phase.ANSWER and key in ANSWER_KEYS:
        return ANSWER_KEYS[key]
    if phase in TAKE_A_RANK and key in RANK_KEYS:
        return PickRank(RANK_KEYS[key])
    if phase in TAKE_A_RANK and key == "1":
        return Stray("For tens, press 0 or T. For aces, press A.")
    if phase == Phase.SUIT and key in SUIT_KEYS:
        return PickSuit(SUIT_KEYS[key])
    if phase == Phase.TARGET and key in list(SEAT_KEYS[:seats]):
        return PickTarget(SEAT_KEYS.index(key))
    if len(key) == 1 and key.isalpha() and not unicodedata.name(key, "").startswith("LATIN"):
        return Stray(OTHER_LAYOUT)
    return COMMAND_KEYS.get(key, Stray())
