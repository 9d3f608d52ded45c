"""Step 1: fish.c carried over line by line, with its globals, error codes and labels.

Run it as `python 1_literal.py SEED`. docs/case-study.md explains each step.
"""

import sys

NRANK = 13
NSUIT = 4
NCARD = 52
NDEAL = 7
TEN = 9  # index of the ten in label
NONE = -1
FRESH = 100  # age of the rank just asked for

USER = 0
MACH = 1

E_OK = 0
E_JUNK = 1  # a line that means nothing
E_LACK = 2  # asked for a rank not held
E_MISS = 3  # the other side has none
E_DRY = 4  # no card left in the pool

RULES = """\
We each start with seven cards.  Type a rank that you hold
(a, 2 to 10, j, q or k) and I must give you all I have of it.
If I have none you draw from the pool, and then it is my turn.
Four of a rank make a book, and the side with more books wins.
An empty line shows how we stand; p makes me play like a pro.
"""

label = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
who = ("You", "I")

state = 1  # of the generator, which C keeps inside its library
pile = [0] * NCARD  # the pack; pile[top] leaves next
top = 0
held = [[0] * NRANK, [0] * NRANK]  # cards of each rank, books included
want = 0  # the rank being asked for
last = 0  # the rank last drawn
sharp = 0  # playing at the pro level
heard = [0] * NRANK  # times the user has shown a rank; a C char, so it wraps at 256
age = [0] * NRANK  # high if the machine asked lately


def srand(seed: int) -> None:
    global state
    state = seed


def rand() -> int:
    global state
    state = (state * 1103515245 + 12345) % 2**32
    return (state >> 16) % 32768


def printf(text: str) -> None:
    sys.stdout.write(text)


def getchar() -> str:
    sys.stdout.flush()
    byte = sys.stdin.buffer.read(1)
    if not byte:
        sys.exit("fish: end of input")
    return byte.decode("latin-1")


def other(side: int) -> int:
    return 1 - side


def book(side: int, r: int) -> bool:
    return held[side][r] == NSUIT


def live(side: int, r: int) -> bool:
    return held[side][r] > 0 and not book(side, r)


def main(seed: int) -> None:
    srand(seed)
    greet()
    setup()
    side = USER
    goto = "ask"
    while True:
        if goto == "ask":
            if side == USER:
                prompt()
            if ncards(side) == 0:
                if pull(side) == E_DRY:
                    goto = "over"
                    continue
                printf("Empty Hand\n")
                if side == USER:
                    printf(f"You draw {label[last]}\n")
                goto = "pass"
                continue
            if side == USER:
                heard[want] = (heard[want] + 1) % 256
            else:
                think()
            err = demand(side)
            if err == E_MISS:
                angle(side)
                goto = "pass"
                continue
            if err == E_LACK:
                printf(f"You don't have any {label[want]}'s\n")
            printf("Guess again\n" if side == USER else "I get another guess\n")
            goto = "ask"
        elif goto == "pass":
            side = other(side)
            goto = "ask"
        elif goto == "over":
            tally()
            return


def greet() -> None:
    printf("instructions?\n")
    c = getchar()
    if c == "\n":
        return
    if c != "n":
        printf(RULES)
    skipln()


def skipln() -> None:
    while getchar() != "\n":
        pass


def setup() -> None:
    """Mix the pack and hand out the cards."""
    for n in range(NCARD):
        pile[n] = n % NRANK
    for n in range(NCARD, 0, -1):
        j = rand() % n
        pile[j], pile[n - 1] = pile[n - 1], pile[j]
    for _ in range(NDEAL):
        pull(MACH)
    for _ in range(NDEAL):
        pull(USER)


def pull(side: int) -> int:
    """Move the top card to a side, leaving its rank in last."""
    global last, top
    if top == NCARD:
        return E_DRY
    last = pile[top]
    top += 1
    held[side][last] += 1
    return E_OK


def ncards(side: int) -> int:
    return sum(held[side][r] for r in range(NRANK) if live(side, r))


def nbooks(side: int) -> int:
    return sum(book(side, r) for r in range(NRANK))


def prbooks(title: str, side: int) -> None:
    printf(title)
    for r in range(NRANK):
        if book(side, r):
            printf(f"{label[r]} ")


def prompt() -> None:
    """Show the user's hand and read a request into want."""
    global want
    printf("your hand is: ")
    for r in range(NRANK):
        if live(USER, r):
            printf(f"{label[r]} " * held[USER][r])
    if nbooks(USER):
        prbooks("+ Books of ", USER)
    printf("\nyou ask me for: ")
    want = NONE
    goto = "more"
    while goto == "more":
        if scanln() == E_JUNK:
            skipln()
            printf("what?\n")
            goto = "more"
            continue
        if want != NONE or ncards(USER) == 0:
            return
        if sharp:
            printf("Pro level\n")
        if nbooks(MACH):
            prbooks("My books: ", MACH)
            printf("\n")
        printf(f"{ncards(MACH)} cards in my hand, {NCARD - top} in the pool\n")
        printf("You ask me for: ")
        goto = "more"


def scanln() -> int:
    """Read up to a newline, or up to the first byte that makes no sense."""
    global sharp, want
    while (c := getchar()) != "\n":
        match c:
            case "p" | "P":
                sharp = 1
                continue
            case " " | "\t":
                continue
            case "0":
                if want != TEN:
                    return E_JUNK
                continue
            case "a" | "A":
                r = 0
            case "1":
                r = TEN
            case "j" | "J":
                r = TEN + 1
            case "q" | "Q":
                r = TEN + 2
            case "k" | "K":
                r = TEN + 3
            case _:
                if c < "2" or c > "9":
                    return E_JUNK
                r = ord(c) - ord("1")
        if want != NONE:
            return E_JUNK
        want = r
    return E_OK


def think() -> None:
    """Choose the machine's request, leaving it in want."""
    global want
    goto = ""
    choices: list[int] = []
    low = FRESH
    for r in range(NRANK):
        if not live(MACH, r):
            continue
        if sharp:
            if heard[r]:
                want = r
                goto = "chosen"
                break
            if age[r] > low:
                continue
            if age[r] < low:
                low = age[r]
                choices = []
        choices.append(r)
    if goto != "chosen":
        want = choices[rand() % len(choices)]
    for r in range(NRANK):
        if age[r] > 0:
            age[r] -= 1
    age[want] = FRESH
    heard[want] = 0
    printf(f"I ask you for: {label[want]}\n")


def demand(side: int) -> int:
    """A side asks the other for want."""
    if held[side][want] == 0:
        return E_LACK
    n = held[other(side)][want]
    if n == 0:
        return E_MISS
    plural = "'s" if n > 1 else ""
    printf(f"{who[other(side)]} have {n} {label[want]}{plural}\n")
    held[other(side)][want] = 0
    held[side][want] += n
    if book(side, want):
        printf(f"Made a book of {label[want]}'s\n")
    return E_OK


def angle(side: int) -> None:
    """A side goes fishing for want."""
    printf(f'{who[other(side)]} say "GO FISH!"\n')
    goto = "cast"
    while goto == "cast":
        if pull(side) == E_DRY:
            printf("No more cards\n")
            return
        if side == USER:
            printf(f"You draw {label[last]}\n")
        if book(side, last):
            printf(f"Made a book of {label[last]}'s\n")
        if last != want:
            return
        printf(f"{who[side]} drew the guess, so draw again\n")
        if side == USER:
            heard[want] = (heard[want] + 1) % 256
        goto = "cast"


def tally() -> None:
    mine = nbooks(MACH)
    yours = nbooks(USER)
    printf("The game is over.\n")
    prbooks("My books: ", MACH)
    prbooks("\nYour books: ", USER)
    printf(f"\n\nI have {mine}, you have {yours}\n")
    printf(f"\n{who[MACH if mine > yours else USER]} win!!!\n")


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdecimal():
        sys.exit("usage: give the seed, a whole number, as the one argument")
    main(int(sys.argv[1]))
