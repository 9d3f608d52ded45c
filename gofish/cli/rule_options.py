"""The options that choose a rule set and override its fields."""

from argparse import ArgumentParser, Namespace

from gofish.cli.options import number_between, word
from gofish.engine.cards import DECK
from gofish.engine.rules import CHOICES, CLASSIC, MAX_PLAYERS, MIN_PLAYERS, RULE_SETS, Rules
from gofish.errors import SettingsError

HELP = {
    "ask": "ask for a rank, or for one specific card",
    "first": "who moves first",
    "hit": "what follows an ask that hits",
    "lucky_draw": "what follows drawing what you asked for",
    "next_player": "who plays after a miss",
    "empty_hand": "what an empty hand does",
    "empty_pool": "what an empty pool does",
    "ask_own": "with --ask card, allow asking for a card you hold, as a bluff",
    "keep_playing": "only the last book or pair ends the game",
    "pairs": "collect pairs and not books of four, as small children do",
    "deal": "cards dealt to each player",
    "max_players": "the most players allowed",
}


def add_rule_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument("--rules", type=word, choices=RULE_SETS, help="default: classic")
    ranges = {"deal": (1, len(DECK)), "max_players": (MIN_PLAYERS, MAX_PLAYERS)}
    for field, text in HELP.items():
        flag = f"--{field.replace('_', '-')}"
        if field in CHOICES:
            group.add_argument(flag, type=word, choices=CHOICES[field], help=text)
        elif field in ranges:
            group.add_argument(flag, type=number_between(*ranges[field]), metavar="N", help=text)
        else:
            group.add_argument(flag, action="store_const", const=True, help=text)


def has_rule_options(args: Namespace) -> bool:
    return any(getattr(args, field) for field in ("rules", *HELP))


def chosen_rules(args: Namespace) -> Rules:
    changes = {field: value for field in HELP if (value := getattr(args, field))}
    if args.keep_playing and (args.empty_hand or args.empty_pool):
        raise SettingsError("--keep-playing already decides --empty-hand and --empty-pool")
    if changes.pop("pairs", False):
        changes["book_size"] = 2
    if args.deal:
        changes["short_deal"] = args.deal
    return RULE_SETS[args.rules or CLASSIC.name].replace(**changes)
