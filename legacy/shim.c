/*
 * What fish.c needs from outside to be repeatable: a chosen seed (FISH_SEED
 * in the environment), the generator of 1979, and a stop at end of input.
 * These definitions take the place of the C library's.
 */

#include <stdio.h>
#include <stdlib.h>

static unsigned long state;

void srand(unsigned seed)
{
	const char *chosen = getenv("FISH_SEED");

	state = chosen ? strtoul(chosen, NULL, 10) : seed;
}

int rand(void)
{
	state = (state * 1103515245 + 12345) & 0xffffffff;
	return (state >> 16) & 0x7fff;
}

int getchar(void)
{
	int c = getc(stdin);

	if (c == EOF) {
		fputs("fish: end of input\n", stderr);
		exit(1);
	}
	return c;
}
