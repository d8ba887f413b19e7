/* Every pair that movement could bring into range has its places from the start, with a signal of 0
 * while it is out of range. A move then rewrites signals, and shifts nothing but near rows. */
#include "models/radio/links.h"

#include "models/random.h"

#include <stdlib.h>
#include <string.h>

/* A pair whose median signal is further than this below a link is taken never to become one. */
#define SHADOWING_REACH_SIGMAS 4
#define SAMPLED_PAIRS 100000
#define SAMPLE_SIGMAS 5

typedef struct LinkRules {
    const Station *stations;
    Paths *paths;
    double faintest_db;  /* Below sensitivity. */
    float *near_mw;      /* By receiver: the least signal that is kept in a near row. */
    GHashTable *fixed;   /* The pairs, by pair_key(), that a move must leave alone. */
    uint32_t *receivers; /* Scratch space for list_receivers(). */
} LinkRules;

typedef struct {
    const LinksPlan *plan;
    Links *links;
    Reach *reaches;
    size_t pair_count;
} Builder;

typedef struct {
    double x_m;
    uint32_t station;
} Place;

static bool moves(const LinksPlan *plan, uint32_t station)
{
    return plan->roaming_m && plan->roaming_m[station] > 0;
}

/* The greatest loss at which the sender still matters to the receiver. */
static double bearable_db(const LinkRules *rules, uint32_t sender, uint32_t receiver)
{
    const Station *to = &rules->stations[receiver];
    return station_lossless_dbm(&rules->stations[sender], to) - to->sensitivity_dbm +
           rules->faintest_db;
}

static double loss_if_bearable_db(const LinkRules *rules, uint32_t a, uint32_t b)
{
    return paths_loss_db(rules->paths, a, b,
                         fmax(bearable_db(rules, a, b), bearable_db(rules, b, a)));
}

static float signal_after_mw(const LinkRules *rules, uint32_t sender, uint32_t receiver,
                             double loss_db)
{
    return (float)from_db(
        station_lossless_dbm(&rules->stations[sender], &rules->stations[receiver]) - loss_db);
}

static float signal_if_it_matters_mw(const LinkRules *rules, uint32_t sender, uint32_t receiver,
                                     double loss_db)
{
    return loss_db <= bearable_db(rules, sender, receiver)
               ? signal_after_mw(rules, sender, receiver, loss_db)
               : 0;
}

static void *pair_key(const Links *links, uint32_t sender, uint32_t receiver)
{
    return GSIZE_TO_POINTER((size_t)sender * links->station_count + receiver);
}

static void mark(Builder *builder, uint32_t sender, uint32_t receiver)
{
    LinkWord *word = links_word(builder->links, sender, receiver);
    const uint32_t bit = 1U << (receiver % 32);
    builder->pair_count += !(word->present & bit);
    word->present |= bit;
}

static void mark_pair_if_it_matters(Builder *builder, uint32_t a, uint32_t b)
{
    const LinkRules *rules = builder->links->rules;
    const double loss_db = loss_if_bearable_db(rules, a, b);
    if (loss_db <= bearable_db(rules, a, b)) {
        mark(builder, a, b);
    }
    if (loss_db <= bearable_db(rules, b, a)) {
        mark(builder, b, a);
    }
}

/* The greatest median loss that any pair could have and still matter. */
static double greatest_loss_db(const LinksPlan *plan, double faintest_db)
{
    double sending_dbm = -INFINITY;
    double hearing_db = -INFINITY;
    for (uint32_t i = 0; i < plan->station_count; i++) {
        const Station *station = &plan->stations[i];
        const double gain_db = station->antenna_gain_dbi - station->indoor_loss_db;
        sending_dbm = MAX(sending_dbm, station->power_dbm + gain_db);
        hearing_db = MAX(hearing_db, gain_db - station->sensitivity_dbm);
    }
    const double luck_db = SHADOWING_REACH_SIGMAS * plan->propagation->shadowing_db;
    return sending_dbm + hearing_db + MAX(faintest_db, luck_db + plan->near_margin_db);
}

static int compare_places(const void *left, const void *right)
{
    const Place *a = left;
    const Place *b = right;
    return a->x_m != b->x_m ? (a->x_m > b->x_m) - (a->x_m < b->x_m)
                            : (a->station > b->station) - (a->station < b->station);
}

/* Each pair is looked at from its higher antenna, so that a few masts do not widen everyone's
 * search. `step` is the direction along `places`. */
static void mark_pairs_on_one_side(Builder *builder, const Place *places, uint32_t count,
                                   int64_t from, int step)
{
    const Station *high = &builder->plan->stations[places[from].station];
    const Reach reach = builder->reaches[places[from].station];
    for (int64_t i = from + step;
         i >= 0 && i < count && fabs(places[i].x_m - high->x_m) <= reach.range_m; i += step) {
        const Station *low = &builder->plan->stations[places[i].station];
        const double height_m = builder->reaches[places[i].station].height_m;
        const bool is_lower = height_m < reach.height_m || (height_m == reach.height_m && step > 0);
        if (is_lower && station_distance_m(high, low) <= reach.range_m &&
            station_shares_channel(high, low)) {
            mark_pair_if_it_matters(builder, places[from].station, places[i].station);
        }
    }
}

static void mark_resting_pairs(Builder *builder)
{
    const LinksPlan *plan = builder->plan;
    g_autofree Place *places = g_new(Place, plan->station_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->station_count; i++) {
        if (!moves(plan, i)) {
            places[count++] = (Place){ plan->stations[i].x_m, i };
        }
    }
    qsort(places, count, sizeof *places, compare_places);
    for (uint32_t i = 0; i < count && builder->pair_count <= LINKS_MAX; i++) {
        mark_pairs_on_one_side(builder, places, count, i, -1);
        mark_pairs_on_one_side(builder, places, count, i, 1);
    }
}

static void mark_pairs_of_mover(Builder *builder, uint32_t mover)
{
    const LinksPlan *plan = builder->plan;
    for (uint32_t other = 0; other < plan->station_count; other++) {
        const double range_m =
            MAX(builder->reaches[mover].range_m, builder->reaches[other].range_m);
        const double least_m = station_distance_m(&plan->stations[mover], &plan->stations[other]) -
                               plan->roaming_m[mover] - plan->roaming_m[other];
        if (other != mover && least_m <= range_m &&
            station_shares_channel(&plan->stations[mover], &plan->stations[other])) {
            mark(builder, mover, other);
            mark(builder, other, mover);
        }
    }
}

/* Returns how many there are, or some number above LINKS_MAX. */
static size_t mark_pairs(const LinksPlan *plan, Links *links)
{
    g_autofree Reach *reaches = g_new(Reach, plan->station_count);
    const double loss_db = greatest_loss_db(plan, links->rules->faintest_db);
    for (uint32_t i = 0; i < plan->station_count; i++) {
        reaches[i] = paths_reach(links->rules->paths, i, moves(plan, i), loss_db);
    }
    Builder builder = { .plan = plan, .links = links, .reaches = reaches };
    for (uint32_t i = 0; i < plan->station_count && builder.pair_count <= LINKS_MAX; i++) {
        if (moves(plan, i)) {
            mark_pairs_of_mover(&builder, i);
        }
    }
    mark_resting_pairs(&builder);
    for (size_t i = 0; i < plan->fixed_count; i++) {
        const FixedLink *link = &plan->fixed[i];
        if (station_shares_channel(&plan->stations[link->from], &plan->stations[link->to])) {
            mark(&builder, link->from, link->to);
            /* links_move() takes a mover's pairs to have places both ways. */
            if (moves(plan, link->from) || moves(plan, link->to)) {
                mark(&builder, link->to, link->from);
            }
        }
    }
    return builder.pair_count;
}

/* Fills the rules' `receivers` with those that have a place for `sender`, and counts them. */
static uint32_t list_receivers(const Links *links, uint32_t sender)
{
    const LinkWord *words = links_word(links, sender, 0);
    uint32_t count = 0;
    for (uint32_t i = 0; i < links->words_per_row; i++) {
        for (uint32_t bits = words[i].present; bits; bits &= bits - 1) {
            links->rules->receivers[count++] = i * 32 + (uint32_t)__builtin_ctz(bits);
        }
    }
    return count;
}

static void fill_signals_from(Links *links, uint32_t sender)
{
    const LinkRules *rules = links->rules;
    const uint32_t count = list_receivers(links, sender);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t receiver = rules->receivers[i];
        const uint32_t way_back = links_place(links, receiver, sender);
        if (way_back && receiver < sender) {
            continue;
        }
        const double loss_db = paths_loss_db(rules->paths, sender, receiver, INFINITY);
        links->signals_mw[links_place(links, sender, receiver)] =
            signal_if_it_matters_mw(rules, sender, receiver, loss_db);
        if (way_back) {
            links->signals_mw[way_back] = signal_if_it_matters_mw(rules, receiver, sender, loss_db);
        }
    }
}

static void fill_signals(const LinksPlan *plan, Links *links)
{
    uint32_t filled = 1;
    for (size_t i = 0; i < links->words_per_row * plan->station_count; i++) {
        if (links->words[i].present) {
            links->words[i].first = filled;
            filled += links_count_bits(links->words[i].present);
        }
    }
    links->signals_mw = g_new0(float, filled);
    for (uint32_t sender = 0; sender < plan->station_count; sender++) {
        fill_signals_from(links, sender);
    }
    for (size_t i = 0; i < plan->fixed_count; i++) {
        const FixedLink *link = &plan->fixed[i];
        if (station_shares_channel(&plan->stations[link->from], &plan->stations[link->to])) {
            links->signals_mw[links_place(links, link->from, link->to)] =
                signal_after_mw(links->rules, link->from, link->to, link->loss_db);
            if (moves(plan, link->from) || moves(plan, link->to)) {
                g_hash_table_add(links->rules->fixed, pair_key(links, link->from, link->to));
            }
        }
    }
}

/* Makes the sender's radii cover this signal, and says whether it belongs in the near row. */
static bool cover(Links *links, uint32_t sender, uint32_t receiver, float signal_mw)
{
    const LinkRules *rules = links->rules;
    LinkRow *row = &links->rows[sender];
    const float apart_m =
        (float)station_distance_m(&rules->stations[sender], &rules->stations[receiver]) + 1;
    const bool is_near = signal_mw >= rules->near_mw[receiver];
    row->radius_m = MAX(row->radius_m, signal_mw > 0 ? apart_m : 0);
    row->near_radius_m = MAX(row->near_radius_m, is_near ? apart_m : 0);
    return is_near;
}

/* Counts the room that each sender's row may need; once the rows have their memory, fills them. */
static void scan_rows(const LinksPlan *plan, Links *links)
{
    for (uint32_t sender = 0; sender < plan->station_count; sender++) {
        const uint32_t count = list_receivers(links, sender);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t receiver = links->rules->receivers[i];
            LinkRow *row = &links->rows[sender];
            const float signal_mw = links_signal_mw(links, sender, receiver);
            const bool is_near = cover(links, sender, receiver, signal_mw);
            if (!row->near) {
                row->near_count += is_near || moves(plan, sender) || moves(plan, receiver);
            } else if (is_near) {
                row->near[row->near_count++] = (NearLink){ receiver, signal_mw };
            }
        }
    }
}

static void fill_rows(const LinksPlan *plan, Links *links)
{
    scan_rows(plan, links);
    size_t total = 0;
    for (uint32_t i = 0; i < plan->station_count; i++) {
        total += links->rows[i].near_count;
    }
    NearLink *next = links->near_links = g_new(NearLink, total + 1);
    for (uint32_t i = 0; i < plan->station_count; i++) {
        links->rows[i].near = next;
        next += links->rows[i].near_count;
        links->rows[i].near_count = 0;
    }
    scan_rows(plan, links);
}

static LinkRules *rules_new(const LinksPlan *plan)
{
    LinkRules *rules = g_new(LinkRules, 1);
    *rules = (LinkRules){
        .stations = plan->stations,
        .paths = paths_new(plan->stations, plan->station_count, plan->propagation, plan->terrain,
                           plan->seed),
        .faintest_db = MAX(plan->propagation->cutoff_db, plan->near_margin_db),
        .near_mw = g_new(float, plan->station_count),
        .fixed = g_hash_table_new(NULL, NULL),
        .receivers = g_new(uint32_t, plan->station_count),
    };
    for (uint32_t i = 0; i < plan->station_count; i++) {
        rules->near_mw[i] =
            (float)from_db(plan->stations[i].sensitivity_dbm - plan->near_margin_db);
    }
    return rules;
}

/* Counting up to the limit takes many seconds, so a sample of the pairs is tried first. */
static bool is_surely_past_limit(const LinksPlan *plan, const LinkRules *rules)
{
    const double pairs = (double)plan->station_count * plan->station_count;
    if (pairs <= LINKS_MAX) {
        return false;
    }
    Random random = random_stream(plan->seed, 0, "pair sample");
    double found = 0;
    for (int i = 0; i < SAMPLED_PAIRS; i++) {
        const uint32_t a = random_below(&random, plan->station_count);
        const uint32_t b = random_below(&random, plan->station_count);
        found += a != b && station_shares_channel(&plan->stations[a], &plan->stations[b]) &&
                 loss_if_bearable_db(rules, a, b) <= bearable_db(rules, a, b);
    }
    const double doubt = SAMPLE_SIGMAS * sqrt(found * (1 - found / SAMPLED_PAIRS));
    return (found - doubt) / SAMPLED_PAIRS * pairs > LINKS_MAX;
}

Links *links_new(const LinksPlan *plan)
{
    g_autoptr(Links) links = g_new0(Links, 1);
    links->station_count = plan->station_count;
    links->rows = g_new0(LinkRow, plan->station_count);
    links->words_per_row = (plan->station_count + 31) / 32;
    links->words = g_new0(LinkWord, links->words_per_row * plan->station_count);
    links->rules = rules_new(plan);
    if (is_surely_past_limit(plan, links->rules) || mark_pairs(plan, links) > LINKS_MAX) {
        return NULL;
    }
    fill_signals(plan, links);
    fill_rows(plan, links);
    return g_steal_pointer(&links);
}

void links_free(Links *links)
{
    paths_free(links->rules->paths);
    g_free(links->rules->near_mw);
    g_hash_table_unref(links->rules->fixed);
    g_free(links->rules->receivers);
    g_free(links->rules);
    g_free(links->near_links);
    g_free(links->rows);
    g_free(links->words);
    g_free(links->signals_mw);
    g_free(links);
}

/* Where the receiver is, or belongs, in the row. */
static NearLink *find_near(const LinkRow *row, uint32_t receiver)
{
    NearLink *first = row->near;
    for (uint32_t count = row->near_count; count > 0;) {
        const uint32_t half = count / 2;
        first += first[half].receiver < receiver ? count - half : 0;
        count = half;
    }
    return first;
}

static void change_signal(Links *links, uint32_t sender, uint32_t receiver, double loss_db)
{
    const LinkRules *rules = links->rules;
    float *signal_mw = &links->signals_mw[links_place(links, sender, receiver)];
    const bool was_near = *signal_mw >= rules->near_mw[receiver];
    if (!g_hash_table_size(rules->fixed) ||
        !g_hash_table_contains(rules->fixed, pair_key(links, sender, receiver))) {
        *signal_mw = signal_if_it_matters_mw(rules, sender, receiver, loss_db);
    }
    const bool is_near = cover(links, sender, receiver, *signal_mw);
    if (!was_near && !is_near) {
        return;
    }
    LinkRow *row = &links->rows[sender];
    NearLink *link = find_near(row, receiver);
    if (was_near != is_near) {
        const NearLink *rest = link + was_near;
        memmove(link + is_near, rest, (size_t)(row->near + row->near_count - rest) * sizeof *link);
        row->near_count += is_near - was_near;
    }
    if (is_near) {
        *link = (NearLink){ receiver, *signal_mw };
    }
}

void links_move(Links *links, uint32_t station, uint64_t surroundings)
{
    const LinkRules *rules = links->rules;
    paths_note_move(rules->paths, station, surroundings);
    const uint32_t count = list_receivers(links, station);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = rules->receivers[i];
        const double loss_db = loss_if_bearable_db(rules, station, other);
        change_signal(links, other, station, loss_db);
        change_signal(links, station, other, loss_db);
    }
}
