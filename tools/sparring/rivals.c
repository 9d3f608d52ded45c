/* Close likenesses of easy, pro and the bots of tools/rivals.py. */

enum { EASY, PRO, ATTENTIVE, COLLECTOR, COUNTING, FORGETFUL, PATIENT, FIRST, EARLIER };

static unsigned short luck[3];

static double chance(void) { return erand48(luck); }

static double merit(int kind, const Table *table, Ask ask, double whim) {
    const Hand *own = &table->hands[table->turn], *target = &table->hands[ask.target];
    int held = own->cards[ask.rank], is_known = target->named[ask.rank];
    if (kind == EASY) return whim + !target->refused[ask.rank] * 1e-4;
    if (kind == PRO && is_known) return 100 - ask.rank;
    if (kind == PRO) return whim / 2 - own->asked_at[ask.rank] + !target->refused[ask.rank] * 1e-4;
    if (is_known && kind == FORGETFUL && chance() < 0.25) return 0;
    if (is_known && kind == PATIENT && held == 1 && table->pool >= 10 && chance() >= 0.4) return 0;
    int draws = draws_since_lacking(target, ask.rank);
    double guess = kind == COLLECTOR ? held * 100 * (draws > 1) + draws
                 : kind == COUNTING  ? (BOOK - held) * draws
                 : kind == FORGETFUL ? held * draws * chance()
                                     : held * draws;
    return is_known * 1e4 + guess + whim * 1e-3;
}

static Ask rivals_ask(int kind, const Table *table) {
    Ask best = {0};
    double most = -1e9;
    for (int rank = 0; rank < RANKS; rank++) {
        if (!table->hands[table->turn].cards[rank]) continue;
        double whim = chance();
        for (Ask ask = {0, rank}; ask.target < table->seats; ask.target++) {
            if (!may_ask(table, ask.target)) continue;
            double its = merit(kind, table, ask, whim) + chance() * 1e-5;
            if (its > most) most = its, best = ask;
        }
    }
    return best;
}
