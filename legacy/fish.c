/*
 * fish - play Go Fish against the machine
 *
 * This file is a reconstruction, not the historical text.  It was written
 * in the manner of 1979 from a description of how the Seventh Edition game
 * behaves (docs/classic.md).  It is checked against golden/fingerprints.jsonl,
 * the hashes of what that game printed in 257 seeded sessions.
 *
 * A modern compiler needs -std=gnu89.
 */

#include <stdio.h>

#define NRANK	13
#define NSUIT	4
#define NCARD	52
#define NDEAL	7
#define TEN	9	/* index of the ten in label[] */
#define NONE	(-1)
#define FRESH	100	/* age[] of the rank just asked for */

#define USER	0
#define MACH	1

#define E_OK	0
#define E_JUNK	1	/* a line that means nothing */
#define E_LACK	2	/* asked for a rank not held */
#define E_MISS	3	/* the other side has none */
#define E_DRY	4	/* no card left in the pool */

#define OTHER(s)	(1 - (s))
#define BOOK(s, r)	(held[s][r] == NSUIT)
#define LIVE(s, r)	(held[s][r] > 0 && !BOOK(s, r))
#define EACH(r)		for (r = 0; r < NRANK; r++)

char	*label[] = {
	"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"
};
char	*who[] = { "You", "I" };

int	pile[NCARD];		/* the pack; pile[top] leaves next */
int	top;
int	held[2][NRANK];		/* cards of each rank, books included */
int	want;			/* the rank being asked for */
int	last;			/* the rank last drawn */
int	sharp;			/* playing at the pro level */
char	heard[NRANK];		/* times the user has shown a rank */
int	age[NRANK];		/* high if the machine asked lately */

main()
{
	register side, err;

	srand(getpid());
	greet();
	setup();
	side = USER;
ask:
	if (side == USER)
		prompt();
	if (ncards(side) == 0) {
		if (pull(side) == E_DRY)
			goto over;
		printf("Empty Hand\n");
		if (side == USER)
			printf("You draw %s\n", label[last]);
		goto pass;
	}
	if (side == USER)
		heard[want]++;
	else
		think();
	err = demand(side);
	if (err == E_MISS) {
		angle(side);
		goto pass;
	}
	if (err == E_LACK)
		printf("You don't have any %s's\n", label[want]);
	printf(side == USER ? "Guess again\n" : "I get another guess\n");
	goto ask;
pass:
	side = OTHER(side);
	goto ask;
over:
	tally();
	return (0);
}

greet()
{
	printf("instructions?\n");
	switch (getchar()) {
	case '\n':
		return (0);
	case 'n':
	case EOF:
		break;
	default:
		printf("We each start with seven cards.  Type a rank that you hold\n");
		printf("(a, 2 to 10, j, q or k) and I must give you all I have of it.\n");
		printf("If I have none you draw from the pool, and then it is my turn.\n");
		printf("Four of a rank make a book, and the side with more books wins.\n");
		printf("An empty line shows how we stand; p makes me play like a pro.\n");
	}
	skipln();
}

skipln()
{
	while (getchar() != '\n')
		;
}

/* mix the pack and hand out the cards */
setup()
{
	register n, j, t;

	for (n = 0; n < NCARD; n++)
		pile[n] = n % NRANK;
	for (n = NCARD; n > 0; n--) {
		j = rand() % n;
		t = pile[j];
		pile[j] = pile[n - 1];
		pile[n - 1] = t;
	}
	for (n = 0; n < NDEAL; n++)
		pull(MACH);
	for (n = 0; n < NDEAL; n++)
		pull(USER);
}

/* move the top card to a side, leaving its rank in last */
pull(side)
{
	if (top == NCARD)
		return (E_DRY);
	last = pile[top++];
	held[side][last]++;
	return (E_OK);
}

ncards(side)
{
	register r, n;

	n = 0;
	EACH(r)
		if (LIVE(side, r))
			n += held[side][r];
	return (n);
}

nbooks(side)
{
	register r, n;

	n = 0;
	EACH(r)
		if (BOOK(side, r))
			n++;
	return (n);
}

prbooks(title, side)
char *title;
{
	register r;

	printf("%s", title);
	EACH(r)
		if (BOOK(side, r))
			printf("%s ", label[r]);
}

/* show the user's hand and read a request into want */
prompt()
{
	register r, n;

	printf("your hand is: ");
	EACH(r)
		if (LIVE(USER, r))
			for (n = 0; n < held[USER][r]; n++)
				printf("%s ", label[r]);
	if (nbooks(USER))
		prbooks("+ Books of ", USER);
	printf("\nyou ask me for: ");
	want = NONE;
more:
	if (scanln() == E_JUNK) {
		skipln();
		printf("what?\n");
		goto more;
	}
	if (want != NONE || ncards(USER) == 0)
		return (0);
	if (sharp)
		printf("Pro level\n");
	if (nbooks(MACH)) {
		prbooks("My books: ", MACH);
		printf("\n");
	}
	printf("%d cards in my hand, %d in the pool\n", ncards(MACH), NCARD - top);
	printf("You ask me for: ");
	goto more;
}

/* read up to a newline, or up to the first byte that makes no sense */
scanln()
{
	register c, r;

	while ((c = getchar()) != '\n') {
		switch (c) {
		case 'p': case 'P':
			sharp = 1;
			continue;
		case ' ': case '\t':
			continue;
		case '0':
			if (want != TEN)
				return (E_JUNK);
			continue;
		case 'a': case 'A':
			r = 0;
			break;
		case '1':
			r = TEN;
			break;
		case 'j': case 'J':
			r = TEN + 1;
			break;
		case 'q': case 'Q':
			r = TEN + 2;
			break;
		case 'k': case 'K':
			r = TEN + 3;
			break;
		default:
			if (c < '2' || c > '9')
				return (E_JUNK);
			r = c - '1';
		}
		if (want != NONE)
			return (E_JUNK);
		want = r;
	}
	return (E_OK);
}

/* choose the machine's request, leaving it in want */
think()
{
	register r, n;
	int list[NRANK], low;

	n = 0;
	low = FRESH;
	EACH(r) {
		if (!LIVE(MACH, r))
			continue;
		if (sharp) {
			if (heard[r]) {
				want = r;
				goto chosen;
			}
			if (age[r] > low)
				continue;
			if (age[r] < low) {
				low = age[r];
				n = 0;
			}
		}
		list[n++] = r;
	}
	want = list[rand() % n];
chosen:
	EACH(r)
		if (age[r] > 0)
			age[r]--;
	age[want] = FRESH;
	heard[want] = 0;
	printf("I ask you for: %s\n", label[want]);
}

/* a side asks the other for want */
demand(side)
{
	register n;

	if (held[side][want] == 0)
		return (E_LACK);
	n = held[OTHER(side)][want];
	if (n == 0)
		return (E_MISS);
	printf("%s have %d %s%s\n", who[OTHER(side)], n, label[want], n > 1 ? "'s" : "");
	held[OTHER(side)][want] = 0;
	held[side][want] += n;
	if (BOOK(side, want))
		printf("Made a book of %s's\n", label[want]);
	return (E_OK);
}

/* a side goes fishing for want */
angle(side)
{
	printf("%s say \"GO FISH!\"\n", who[OTHER(side)]);
cast:
	if (pull(side) == E_DRY) {
		printf("No more cards\n");
		return (0);
	}
	if (side == USER)
		printf("You draw %s\n", label[last]);
	if (BOOK(side, last))
		printf("Made a book of %s's\n", label[last]);
	if (last != want)
		return (0);
	printf("%s drew the guess, so draw again\n", who[side]);
	if (side == USER)
		heard[want]++;
	goto cast;
}

tally()
{
	register mine, yours;

	mine = nbooks(MACH);
	yours = nbooks(USER);
	printf("The game is over.\n");
	prbooks("My books: ", MACH);
	prbooks("\nYour books: ", USER);
	printf("\n\nI have %d, you have %d\n", mine, yours);
	printf("\n%s win!!!\n", who[mine > yours ? MACH : USER]);
}
