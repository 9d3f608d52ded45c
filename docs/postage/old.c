/* Reads the weights of parcels, in grams, and prints the postage in pence. */
#include <stdio.h>

int total;

int main(void)
{
	double grams;
	int pence;

	while (scanf("%lf", &grams) == 1) {
		if (grams > 5000)
			goto heavy;
		pence = 120 + (int)grams / 250 * 45;
		if (total > 1000)
			pence -= pence / 10;
		total += pence;
		printf("%d\n", pence);
	}
	printf("total %d\n", total);
	return 0;
heavy:
	printf("too heavy\n");
	return 3;
}
