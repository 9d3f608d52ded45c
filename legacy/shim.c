/*
 * What fish.c needs from outside to be repeatable: a chosen seed (FISH_SEED
 * in the environment), the generator of 1979, and a way out of its loop at the
 * end of input.  A program sees that end as it always would, and is stopped
 * only if it keeps on reading.
 *
 * These definitions take the place of the C library's, whether they are
 * linked with a program or preloaded into one.  They are weak, so a program may
 * bring its own.  With FISH_LIVE set, output is not buffered, so that the game
 * can be played through pipes and a crash loses none of it.
 */

#include <stdio.h>
#include <stdlib.h>

#undef getc
#undef getchar

#define WEAK __attribute__((weak))
#define PATIENCE 100	/* reads past the end of input; a sound program makes a few */

static unsigned long state = 1;	/* as in C, until srand is called */
static int ends;

__attribute__((constructor)) static void go_live(void)
{
	if (getenv("FISH_LIVE"))
		setbuf(stdout, NULL);
}

WEAK void srand(unsigned seed)
{
	const char *chosen = getenv("FISH_SEED");

	state = chosen ? strtoul(chosen, NULL, 10) : seed;
}

WEAK int rand(void)
{
	state = (state * 1103515245 + 12345) & 0xffffffff;
	return (state >> 16) & 0x7fff;
}

WEAK int fgetc(FILE *stream)
{
	int c = getc_unlocked(stream);

	if (c == EOF && stream == stdin && ++ends > PATIENCE) {
		fputs("shim: still reading after the end of input\n", stderr);
		exit(1);
	}
	return c;
}

/* An optimising compiler turns getchar into getc, and C++ streams call it too. */
WEAK int getc(FILE *stream)
{
	return fgetc(stream);
}

WEAK int getchar(void)
{
	return fgetc(stdin);
}
