/* The table: three rule sets that ask by rank, and the clues of gofish/players/expert/clues.py. */

enum { RANKS = 13, BOOK = 4, DECK = 52, SEATS = 10 };
enum { CLASSIC, STANDARD, POND };

typedef struct {
    int cards[RANKS], size, books;
    int shown[RANKS], claimed[RANKS], lacked_at[RANKS], asked_at[RANKS];
    int drawn_at[DECK], hidden, draws[DECK], drawn;
    int repeats, in_rotation, by_temptation, in_vain, has_just_repeated;
    int named[RANKS], refused[RANKS]; /* what the simpler players remember of this hand */
} Hand;

typedef struct {
    int rules, seats, turn, time, books_left, is_booked[RANKS];
    int deck[DECK], pool; /* the top card is the last */
    Hand hands[SEATS];
} Table;

typedef struct { int target, rank; } Ask;

static int count(const Hand *hand, int rank) { return hand->shown[rank] + hand->claimed[rank]; }

static int known_ranks(const Hand *hand) {
    int total = 0;
    for (int rank = 0; rank < RANKS; rank++) total += count(hand, rank) > 0;
    return total;
}

static int draws_since_lacking(const Hand *hand, int rank) {
    int at = hand->drawn;
    while (at && hand->draws[at - 1] > hand->lacked_at[rank]) at--;
    return hand->drawn - at;
}

static int temptation(const Hand *hand, const Hand *target, int rank) {
    return count(hand, rank) ? count(hand, rank) * draws_since_lacking(target, rank) : 0;
}

static int most_temptation(const Hand *hand, const Hand *target) {
    int most = 0;
    for (int rank = 0; rank < RANKS; rank++) {
        int worth = temptation(hand, target, rank);
        if (worth > most) most = worth;
    }
    return most;
}

static int asked_before(const Hand *hand, int rank) {
    int total = 0;
    for (int other = 0; other < RANKS; other++)
        total += count(hand, other) && hand->asked_at[other] < hand->asked_at[rank];
    return total;
}

/* Remove the first time that is later than `after`, and return how many are left. */
static int strike(int *times, int size, int after) {
    for (int at = 0; at < size; at++)
        if (times[at] > after) {
            memmove(times + at, times + at + 1, (size - at - 1) * sizeof *times);
            return size - 1;
        }
    return size;
}

static void lose(Hand *hand, int rank) {
    for (int left = hand->cards[rank] - hand->shown[rank]; left; left--)
        hand->hidden = strike(hand->drawn_at, hand->hidden, hand->lacked_at[rank]);
    hand->size -= hand->cards[rank];
    hand->cards[rank] = hand->shown[rank] = hand->claimed[rank] = hand->named[rank] = 0;
}

static void gain(Table *table, Hand *hand, int rank, int cards) {
    hand->cards[rank] += cards;
    hand->size += cards;
    if (hand->cards[rank] == BOOK) {
        lose(hand, rank);
        hand->books++;
        table->books_left--;
        table->is_booked[rank] = 1;
    }
}

static void draw(Table *table, Hand *hand, int is_lucky) {
    int rank = table->deck[--table->pool];
    if (is_lucky) hand->shown[rank]++;
    else {
        hand->drawn_at[hand->hidden++] = hand->draws[hand->drawn++] = table->time;
        memset(hand->refused, 0, sizeof hand->refused);
        if (hand->cards[rank] == BOOK - 1) { /* the book shows what it was */
            hand->hidden--;
            hand->shown[rank]++;
        }
    }
    gain(table, hand, rank, 1);
}

static int is_over(const Table *table) {
    int has_empty = !table->pool;
    for (int seat = 0; seat < table->seats; seat++) has_empty |= !table->hands[seat].size;
    return !table->books_left || (table->rules == STANDARD && has_empty);
}

static int may_ask(const Table *table, int target) {
    int others_have_cards = 0;
    for (int seat = 0; seat < table->seats; seat++)
        others_have_cards |= seat != table->turn && table->hands[seat].size;
    return target != table->turn && (table->hands[target].size || !others_have_cards);
}

static void deal(Table *table) {
    int size = table->seats >= (table->rules == STANDARD ? 3 : 5) ? 5 : 7;
    table->pool = DECK;
    table->books_left = RANKS;
    for (int seat = 1; seat <= table->seats; seat++) {
        Hand *hand = &table->hands[seat % table->seats];
        for (int rank = 0; rank < RANKS; rank++) hand->lacked_at[rank] = hand->asked_at[rank] = -1;
        for (int card = 0; card < size; card++) draw(table, hand, 0);
    }
}

static void note_ask(Hand *asker, const Hand *target, int rank, int time) {
    int is_miss = !target->cards[rank];
    if (is_miss) asker->has_just_repeated = count(asker, rank) > 0;
    if (!count(asker, rank)) asker->claimed[rank] = 1;
    else if (is_miss && known_ranks(asker) > 1) {
        asker->repeats++;
        asker->in_rotation += !asked_before(asker, rank);
        asker->by_temptation += temptation(asker, target, rank) == most_temptation(asker, target);
        asker->in_vain += draws_since_lacking(target, rank) < 2;
    }
    asker->asked_at[rank] = time;
}

/* Draw after a miss, and tell whether the asker asks again. */
static int fish(Table *table, Hand *hand, int rank) {
    while (table->pool) {
        int is_lucky = table->deck[table->pool - 1] == rank && table->rules != POND;
        draw(table, hand, is_lucky);
        if (!is_lucky || table->rules == STANDARD) return is_lucky;
    }
    return 0;
}

static void step(Table *table, Ask ask) {
    Hand *asker = &table->hands[table->turn], *target = &table->hands[ask.target];
    int rank = ask.rank, cards = target->cards[rank];
    note_ask(asker, target, rank, ++table->time);
    lose(target, rank);
    target->lacked_at[rank] = table->time++;
    target->refused[rank] = asker->named[rank] = 1;
    asker->refused[rank] = 0;
    asker->shown[rank] += cards;
    gain(table, asker, rank, cards);
    if (!cards && !fish(table, asker, rank))
        table->turn = table->rules == STANDARD ? ask.target : (table->turn + 1) % table->seats;
    while (!is_over(table) && !table->hands[table->turn].size) {
        int draws = table->pool > 0;
        if (draws) draw(table, &table->hands[table->turn], 0);
        if (!draws || table->rules != POND) table->turn = (table->turn + 1) % table->seats;
    }
}
