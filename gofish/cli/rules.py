"""`gofish rules`."""

import textwrap
from argparse import ArgumentParser, Namespace

from gofish.cli.options import word
from gofish.cli.rule_options import add_rule_options, chosen_rules
from gofish.engine.rules import MIN_PLAYERS, RULE_SETS
from gofish.errors import SettingsError
from gofish.table.narration import title
from gofish.table.rulebook import explain

EXAMPLES = """\
examples:
  gofish rules
  gofish rules standard --ask card"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", type=word, choices=RULE_SETS, help="default: classic")
    add_rule_options(parser)


def run(args: Namespace) -> int:
    if args.name and args.rules not in (None, args.name):
        raise SettingsError(f"name one rule set, not both {args.name} and --rules {args.rules}")
    args.rules = args.name or args.rules
    rules = chosen_rules(args)
    rules.check(MIN_PLAYERS)
    print(f"The {title(rules)}\n")
    for rule in explain(rules):
        print(textwrap.fill(rule, 79, initial_indent="- ", subsequent_indent="  "))
    if not args.rules:
        print(f"\nThe rule sets are {', '.join(RULE_SETS)}. `gofish rules NAME` explains one.")
    return 0
