/* odds.py, prospects.py, features.py and network.py of the expert, for asking by rank. */

enum { FEATURES = 50, MOST_COLUMNS = 17, POOL = -1 };
static const float CERTAIN = 0.999f;

typedef struct {
    int unseen[RANKS];
    float held[SEATS][RANKS], just_drawn[SEATS][RANKS]; /* for each unseen card of the rank */
} Odds;

typedef struct {
    int size, sure_book; /* that is an index, or -1 */
    Ask asks[RANKS];
    float features[RANKS][FEATURES], scores[RANKS], signs[RANKS][MOST_COLUMNS];
} Options;

typedef struct { int seat, is_newest; float count, pull, fits[RANKS]; } Gap;

static int find_gaps(const Table *table, const int *unseen, Gap *gaps) {
    int size = 0;
    if (table->pool) {
        gaps[size++] = (Gap){POOL, 0, table->pool};
        for (int rank = 0; rank < RANKS; rank++) gaps[0].fits[rank] = unseen[rank] > 0;
    }
    for (int seat = 0; seat < table->seats; seat++) {
        const Hand *hand = &table->hands[seat];
        int times[DECK], left = seat == table->turn ? 0 : hand->hidden;
        memcpy(times, hand->drawn_at, left * sizeof *times);
        for (int rank = 0; rank < RANKS; rank++)
            if (hand->claimed[rank]) left = strike(times, left, hand->lacked_at[rank]);
        for (int at = 0; at < left; at++) {
            float fitting = 0;
            gaps[size] = (Gap){seat, at == left - 1, 1};
            for (int r = 0; r < RANKS; r++)
                fitting += gaps[size].fits[r] = unseen[r] && times[at] > hand->lacked_at[r];
            size += fitting > 0;
        }
    }
    return size;
}

static void work_out_odds(const Table *table, Odds *odds) {
    Gap gaps[DECK + 1];
    float weights[RANKS];
    memset(odds, 0, sizeof *odds);
    for (int rank = 0; rank < RANKS; rank++) {
        int placed = table->is_booked[rank] * BOOK + table->hands[table->turn].cards[rank];
        for (int seat = 0; seat < table->seats; seat++)
            if (seat != table->turn) placed += count(&table->hands[seat], rank);
        odds->unseen[rank] = BOOK - placed;
        weights[rank] = 1;
    }
    Gap *end = gaps + find_gaps(table, odds->unseen, gaps);
    for (int round = 0; round < 3; round++) {
        float totals[RANKS] = {0};
        for (Gap *gap = gaps; gap < end; gap++) {
            float sum = 0;
            for (int r = 0; r < RANKS; r++) sum += gap->fits[r] * odds->unseen[r] * weights[r];
            gap->pull = gap->count / sum;
            for (int r = 0; r < RANKS; r++) totals[r] += gap->fits[r] * gap->pull;
        }
        for (int r = 0; r < RANKS; r++) weights[r] = totals[r] ? 1 / totals[r] : 1;
    }
    for (Gap *gap = gaps; gap < end; gap++)
        for (int r = 0; r < RANKS && gap->seat != POOL; r++) {
            float share = gap->fits[r] * gap->pull * weights[r];
            odds->held[gap->seat][r] += share;
            if (gap->is_newest) odds->just_drawn[gap->seat][r] = share;
        }
}

static float power(float base, int times) { return times ? base * power(base, times - 1) : 1; }

static void add_option(const Table *table, const Odds *odds, int rank, int ranks, Options *out) {
    const Hand *own = &table->hands[table->turn];
    int seat = -1, known = 0, unseen = odds->unseen[rank];
    float most = -1, likely = 0, in_hands = 0;
    for (int other = 0; other < table->seats; other++) {
        if (other == table->turn) continue;
        float gain = count(&table->hands[other], rank) + unseen * odds->held[other][rank];
        likely += gain, in_hands += odds->held[other][rank];
        known += count(&table->hands[other], rank);
        if (gain > most && may_ask(table, other)) most = gain, seat = other;
    }
    const Hand *target = &table->hands[seat];
    int theirs = count(target, rank), extra = own->cards[rank] - 1, is_secret = !count(own, rank);
    float chance = odds->held[seat][rank], miss = theirs ? 0 : power(1 - chance, unseen);
    float hit = 1 - miss, book = known > theirs ? 0 : power(chance, unseen);
    float reach = power(in_hands, unseen), just_drawn = unseen * odds->just_drawn[seat][rank];
    float late = 1.f / (table->pool ? table->pool : 1), pool = table->pool / 38.f;
    int guess = hit < CERTAIN, grab = !guess && reach < CERTAIN, their_ranks = known_ranks(target);
    int orderly = target->in_rotation == target->repeats, we_are = own->in_rotation == own->repeats;
    int kept = target->hidden
        && target->drawn_at[target->hidden - 1] == target->draws[target->drawn - 1];
    float told = is_secret * miss, last = guess * kept * just_drawn;
    float older = guess * (hit - just_drawn), used = older * !is_secret;
    float named = older * is_secret * target->has_just_repeated;
    float due = grab ? 1.f / (1 + asked_before(target, rank)) : 0;
    float worth = grab * temptation(target, own, rank);
    float tempting = worth ? worth / most_temptation(target, own) : 0;
    float repeats = target->repeats + 1, tempted = (target->by_temptation + .5f) / repeats;
    int waiting = is_secret ? 0 : asked_before(own, rank);
    float features[FEATURES] = {
        hit, book, hit * reach, miss * unseen * (1 - in_hands) * late,
        told, told * extra, told * (likely - most),

        guess && extra == 1, guess && extra > 1, guess * extra * hit, guess * extra * late,
        guess * orderly * just_drawn, orderly * used, 2 * used, 2 * named, 2 * named * extra,
        5 * last, 5 * last * extra, guess && !is_secret,

        grab, grab * late, grab * pool, grab && extra, grab && theirs > 1, grab && !is_secret,
        grab && orderly, due * orderly, due, tempting, tempting * tempted, worth / own->drawn,
        grab / (their_ranks ? their_ranks : 1.f),

        (float)draws_since_lacking(own, rank) / own->drawn, !is_secret / (1.f + waiting),
        guess && we_are && waiting, we_are, own->hidden / 8.f, ranks / 5.f,

        orderly, (target->in_rotation + .5f) / repeats, tempted, target->in_vain / repeats,
        (float)target->repeats / target->drawn, target->hidden / 8.f, their_ranks / 5.f,
        pool, 1 - 1.f / (table->seats - 1), table->rules == STANDARD, table->rules != POND, 1,
    };
    if (book >= CERTAIN && out->sure_book < 0) out->sure_book = out->size;
    memcpy(out->features[out->size], features, sizeof features);
    out->asks[out->size++] = (Ask){seat, rank};
}

static void find_options(const Table *table, Options *options) {
    const int *cards = table->hands[table->turn].cards;
    int ranks = 0;
    Odds odds;
    work_out_odds(table, &odds);
    options->size = 0, options->sure_book = -1;
    for (int rank = 0; rank < RANKS; rank++) ranks += cards[rank] > 0;
    for (int rank = 0; rank < RANKS; rank++)
        if (cards[rank]) add_option(table, &odds, rank, ranks, options);
}

/* Score each option, noting how each column counted, and return the best. */
static int score(Options *options, const float weights[][FEATURES], int columns) {
    int best = 0;
    for (int at = 0; at < options->size; at++) {
        options->scores[at] = 0;
        for (int column = 0; column < columns; column++) {
            float sum = 0;
            for (int f = 0; f < FEATURES; f++) sum += options->features[at][f] * weights[column][f];
            options->signs[at][column] = !column ? 1 : sum <= 0 ? 0 : column % 2 ? 1 : -1;
            options->scores[at] += options->signs[at][column] * sum;
        }
        if (options->scores[at] > options->scores[best]) best = at;
    }
    return best;
}
