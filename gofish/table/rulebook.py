"""A rule set in words, made from its fields so that the two cannot disagree."""

from gofish.engine.rules import MIN_PLAYERS, Rules
from gofish.system.text import counted
from gofish.table.narration import all_books, book_word


def explain(rules: Rules) -> list[str]:
    """The rules, a sentence or two at a time."""
    size, book = "Two" if rules.book_size == 2 else "Four", book_word(rules)
    return [
        f"{size} cards of a rank make a {book}, laid down at once."
        f" The most {book}s win; a tie is shared.",
        _setting_up(rules),
        _asking(rules),
        _fishing(rules),
        "The turn passes to the one who was asked."
        if rules.next_player == "asked"
        else "The turn passes to the next seat.",
        *_running_out(rules),
    ]


def _setting_up(rules: Rules) -> str:
    most = rules.max_players
    players = f"{MIN_PLAYERS} to {most}" if most > MIN_PLAYERS else most
    deal = counted(rules.hand_size(MIN_PLAYERS), "card")
    if rules.hand_size(most) != rules.hand_size(MIN_PLAYERS):
        deal += f", or {rules.short_deal} with {rules.short_deal_from} or more players"
    first = "A player picked at random" if rules.first == "random" else "The first seat"
    return f"For {players} players. Each is dealt {deal}; the rest is the pool. {first} starts."


def _asking(rules: Rules) -> str:
    then = "ask again" if rules.hit == "ask-again" else "your turn ends"
    if rules.book_size == 2:
        return f"Ask a player for a rank that you hold. If they have one, you get it and {then}."
    if rules.ask == "rank":
        return f"Ask a player for a rank that you hold. If they have any, you get all and {then}."
    bluff = " You may bluff by asking for a card that you hold." if rules.ask_own else ""
    return f"Ask a player for one card of a rank that you hold. If you get it, {then}.{bluff}"


def _fishing(rules: Rules) -> str:
    luck = {
        "draw-again": "If you asked for it, show it and draw again; if not, your turn ends.",
        "ask-again": "If you asked for it, show it and ask again; if not, your turn ends.",
        "end-turn": "Your turn ends, whatever you draw.",
    }
    return f'Otherwise they say "Go fish!" and you draw a card. {luck[rules.lucky_draw]}'


def _running_out(rules: Rules) -> list[str]:
    skipped = "; with an empty pool too, you are skipped."
    hand = {
        "draw-and-pass": f"With an empty hand you draw one card and your turn ends{skipped}",
        "draw-and-ask": f"With an empty hand you draw one card and ask{skipped}",
        "end-game": "The game ends as soon as any hand is empty.",
    }[rules.on_empty_hand()]
    pool = {
        "play-on": "With an empty pool, play goes on.",
        "pass-to-asked": "With an empty pool, a miss passes the turn to the one who was asked.",
        "end-game": "The game ends as soon as the pool is empty.",
    }[rules.on_empty_pool()]
    last = [] if rules.early_ends() else [f"The game ends when all {all_books(rules)} are made."]
    return [hand, pool, *last]
