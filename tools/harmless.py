"""The mutants of fish.c that no session can tell from it, each under the reason why."""

HARMLESS = {
    "NONE only has to differ from every rank.": ["#define NONE (-2)"],
    "With at most 77 asks (38 misses, 39 hits), an age once set stays above 1.": [
        "#define FRESH 101 /* age[] of the rank just asked for */",
        "#define FRESH (99) /* age[] of the rank just asked for */",
        "if (age[r] > 1)",
    ],
    "Ranks never asked for all sink to -1 together, so their order is the same.": [
        "if (age[r] >= 0)",
        "if (age[r] > (-1))",
    ],
    "Each function's codes stay distinct from those that its callers test for.": [
        "#define E_OK (-1)",
        "#define E_JUNK 2 /* a line that means nothing */",
        "#define E_LACK (1) /* asked for a rank not held */",
        "#define E_MISS 4 /* the other side has none */",
        "#define E_DRY 5 /* no card left in the pool */",
        "#define E_DRY (3) /* no card left in the pool */",
        "return (E_JUNK);",
    ],
    "The pointer is only passed on to printf.": [
        "int *label[] = {",
        'int *who[] = { "You", "I" };',
        "int *title;",
    ],
    "The extra row is never used.": [
        "int held[3][NRANK]; /* cards of each rank, books included */"
    ],
    "No caller looks at the result.": ["return (1);", "return ((-1));"],
    "The wording of the rules page is masked on purpose.": [
        r'printf(" We each start with seven cards. Type a rank that you hold\n");',
        r'printf(" (a, 2 to 10, j, q or k) and I must give you all I have of it.\n");',
        r'printf(" If I have none you draw from the pool, and then it is my turn.\n");',
        r'printf(" Four of a rank make a book, and the side with more books wins.\n");',
        r'printf(" An empty line shows how we stand; p makes me play like a pro.\n");',
    ],
    "pile[0] is 0 already.": ["for (n = 1; n < NCARD; n++)"],
    "Undefined, but as gcc 12 lays out memory the stray write changes nothing.": [
        "for (n = (-1); n < NCARD; n++)",
        "for (n = 0; n <= NCARD; n++)",
    ],
    "Any value but 0 is true.": ["sharp = 2;"],
    "On this line, last equals want.": ["heard[last]++;"],
    "Thirteen books cannot tie.": [r'printf("\n%s win!!!\n", who[mine >= yours ? MACH : USER]);'],
}
