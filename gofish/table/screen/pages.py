"""The text of the help, the log and the review."""

from collections.abc import Mapping, Sequence

from gofish.system.text import listed
from gofish.table.coach.habits import Habit
from gofish.table.coach.review import review
from gofish.table.host import Host
from gofish.table.narration import title
from gofish.table.rulebook import explain
from gofish.table.screen.scene import Scene

Sections = Mapping[str, Sequence[tuple[str, str]]]
"""Under each heading, sentences with a label each."""

LATEST = "Since your last move"
TO_ANSWER = ("To answer", 'Press the rank to hand it over, or G to say "Go fish!"')
KEYS = (
    ("A 2-9 T J Q K", "Ask for that rank. 0 is a ten too, and Q is a queen."),
    ("C D H S, 1-9, 0", "Then pick the suit and the player, if this game has them."),
    ("Arrows, Enter", "Point and pick instead. So does the mouse. Esc goes back."),
    ("H, L, Space", "A hint (again for the expert's), the log, skip a wait."),
    ("One key at a time", "A key that comes too soon after another is ignored."),
    ("R, V", "At the end: have a rematch, or a review of your asks."),
    ("N, X", "New game, exit. Every move is saved."),
    ("gofish classic", "That command plays the game of 1979, word for word."),
)


def help_page(scene: Scene) -> Sections:
    rules = scene.view.rules
    return {
        "Two habits that win": [(f"{n}.", one.in_words(rules)) for n, one in enumerate(Habit, 1)],
        "Keys": (TO_ANSWER, *KEYS) if scene.question else KEYS,
        f"The {title(rules)}": [("-", rule) for rule in explain(rules)],
    }


def log_page(scene: Scene) -> Sections:
    players = listed(f"{profile.name} (id {profile.id})" for profile in scene.profiles)
    lines = [(f"{number or ''}", move) for number, move in enumerate(scene.log())]
    cut = len(lines) - (len(scene.missed_moves()) if scene.viewer is not None else 0)
    earlier = [("", f"Seed {scene.seed}. At the table: {players}."), *lines[:cut]]
    return {"The game so far": earlier} | ({LATEST: lines[cut:]} if lines[cut:] else {})


def review_page(host: Host) -> Sections:
    lines = review(host.match)
    return {"Review": [("" if line.startswith(" ") else "-", line) for line in lines]}
