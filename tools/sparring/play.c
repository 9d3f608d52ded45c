/* Practice games for tools/tune.py, which needs millions: an ask gains some hundredths of a book.
 *
 * This is a likeness of the game, a hundred times as quick. Nobody plays through it, no reported
 * figure comes from it, and tests/test_tuning.py holds it to the engine and the expert. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "table.c"
#include "expert.c"
#include "rivals.c"

enum { MOST_MOVES = 3000, MOST_CHOICES = 300, JUDGE_SIZE = 22 * BOOK * (BOOK + 1) * 4 };
static const float FORESIGHT = 0.93f; /* how much of each later gain counts for an earlier choice */
static const float JUDGE_PACE = 0.001f;
const int judge_size = JUDGE_SIZE;

typedef struct { int rules, seats, rival; } Kind;
typedef float Column[FEATURES];

/* A judge sees every hand, and has a number for each way in which a rank can lie. Their sum is how
 * far it expects the learner's lead in books to rise. */
typedef struct {
    float outlook;
    int lies[RANKS], size;
    Column surprise[MOST_COLUMNS]; /* how each weight favoured the ask made over the others */
} Choice;

static float lead(const Table *table, int seat) {
    int books = table->hands[seat].books;
    return books - (RANKS - table->books_left - books) / (table->seats - 1.f);
}

static void judge_choice(const Table *table, const float *judge, Choice *choice) {
    const Hand *own = &table->hands[table->turn];
    choice->outlook = lead(table, table->turn), choice->size = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        int theirs = 0, is_told = 0;
        for (const Hand *hand = table->hands; hand < table->hands + table->seats; hand++)
            if (hand != own) theirs += hand->cards[rank], is_told |= count(hand, rank) > 0;
        int cards = (table->pool / 2 * BOOK + own->cards[rank]) * (BOOK + 1) + theirs;
        int lie = cards * 4 + (count(own, rank) > 0) * 2 + is_told;
        if (!table->is_booked[rank]) choice->outlook += judge[choice->lies[choice->size++] = lie];
    }
}

/* Pick an ask at random, the more often the higher it scores. */
static int try_one(const Options *options, int best, int columns, Choice *choice) {
    float odds[RANKS], total = 0;
    int chosen = 0;
    for (int at = 0; at < options->size; at++)
        total += odds[at] = expf(options->scores[at] - options->scores[best]);
    for (float left = chance() * total; chosen < options->size - 1; chosen++)
        if ((left -= odds[chosen]) < 0) break;
    memset(choice->surprise, 0, columns * sizeof(Column));
    for (int at = 0; at < options->size; at++)
        for (int column = 0; column < columns; column++) {
            float share = ((at == chosen) - odds[at] / total) * options->signs[at][column];
            for (int f = 0; f < FEATURES && fabsf(share) > 1e-4f; f++)
                choice->surprise[column][f] += share * options->features[at][f];
        }
    return chosen;
}

static void shuffle_and_deal(Table *table) {
    for (int at = 0; at < DECK; at++) {
        int other = chance() * (at + 1);
        table->deck[at] = table->deck[other];
        table->deck[other] = at % RANKS;
    }
    deal(table);
}

/* `players` has the weights of the learner, of the first expert and of an earlier learner. */
static int play_one(Kind kind, const Column *players, int columns, float *judge, Choice *choices) {
    Table table = {kind.rules, kind.seats};
    Options options;
    int seat = chance() * kind.seats, made = 0;
    shuffle_and_deal(&table);
    for (int move = 0; move < MOST_MOVES && !is_over(&table); move++) {
        int player = table.turn == seat ? 0 : 1 + kind.rival - FIRST;
        if (table.turn != seat && kind.rival < FIRST) {
            step(&table, rivals_ask(kind.rival, &table));
            continue;
        }
        find_options(&table, &options);
        int chosen = options.sure_book;
        if (chosen < 0) chosen = score(&options, players + player * columns, columns);
        if (!player && options.sure_book < 0 && options.size > 1 && made < MOST_CHOICES) {
            judge_choice(&table, judge, &choices[made]);
            chosen = try_one(&options, chosen, columns, &choices[made++]);
        }
        step(&table, options.asks[chosen]);
    }
    choices[made].outlook = lead(&table, seat);
    return made;
}

/* Play at each kind of table in turn, and teach the judges. Add each surprise, times its gain, to
 * `slope`, and copy the first `room` of them to `samples`. Returns the number of choices. */
int practise(int seed, int games, const Kind *kinds, int kind_count, const Column *players,
             int columns, float *judges, double *slope, float *samples, int room, double *leads) {
    static Choice choices[MOST_CHOICES + 1];
    int total = 0, size = columns * FEATURES;
    luck[0] = 1979, luck[1] = seed, luck[2] = seed >> 16;
    for (int game = 0; game < games; game++) {
        float *judge = judges + game % kind_count * JUDGE_SIZE, gain = 0;
        int made = play_one(kinds[game % kind_count], players, columns, judge, choices);
        *leads += choices[made].outlook;
        for (; made--; total++) {
            const Choice *choice = &choices[made];
            const float *surprise = (const float *)choice->surprise;
            gain = choice[1].outlook - choice->outlook + FORESIGHT * gain;
            for (int at = 0; at < choice->size; at++) judge[choice->lies[at]] += JUDGE_PACE * gain;
            for (int at = 0; at < size; at++) slope[at] += gain * surprise[at];
            if (total < room) memcpy(samples + total * size, surprise, size * sizeof *surprise);
        }
    }
    return total;
}

/* The features of each ask after some moves of a given game, for the test. Returns how many. */
int features_after(Kind *kind, int first, int *deck, Ask *asks, int moves, Column *out) {
    Table table = {kind->rules, kind->seats, first};
    Options options;
    memcpy(table.deck, deck, sizeof table.deck);
    deal(&table);
    for (int move = 0; move < moves; move++) step(&table, asks[move]);
    find_options(&table, &options);
    memcpy(out, options.features, options.size * sizeof(Column));
    return options.size;
}
