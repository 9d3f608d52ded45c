"""old.c, rewritten. It has two slips, which docs/safety-net.md goes on to find."""

import sys

HEAVIEST = 5000
DISCOUNT_AFTER = 1000


def postage(grams: int, spent: int) -> int:
    pence = 120 + grams // 250 * 45
    return pence * 9 // 10 if spent > DISCOUNT_AFTER else pence


def main() -> int:
    total = 0
    for grams in map(int, sys.stdin.read().split()):
        if grams > HEAVIEST:
            print("too heavy")
            return 3
        pence = postage(grams, total)
        total += pence
        print(pence)
    print("total", total)
    return 0


if __name__ == "__main__":
    sys.exit(main())
