#include "models/radio/links.h"

#include "models/random.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>

/* A pair whose median signal is further than this below a link is taken never to become one. */
#define SHADOWING_REACH_SIGMAS 4

typedef struct {
    const LinksPlan *plan;
    Links *links;
    uint64_t shadowing_key;
    double faintest_db; /* Below sensitivity. */
    size_t pair_count;
    /* Neighbouring pairs mostly share their heights, and so their line. */
    struct {
        double frequency_hz, height_a_m, height_b_m;
        PathLoss loss;
    } last;
} Builder;

typedef struct {
    double x_m;
    uint32_t station;
} Place;

static bool share_a_channel(const Station *a, const Station *b)
{
    return a->frequency_hz == b->frequency_hz && a->lora.bandwidth_hz == b->lora.bandwidth_hz &&
           a->lora.spreading_factor == b->lora.spreading_factor;
}

static double distance_m(const Station *a, const Station *b)
{
    const double dx_m = a->x_m - b->x_m;
    const double dy_m = a->y_m - b->y_m;
    return sqrt(dx_m * dx_m + dy_m * dy_m);
}

/* The same in both directions. */
static double pair_loss_db(Builder *builder, const Station *a, const Station *b)
{
    const Propagation *propagation = builder->plan->propagation;
    if (builder->last.frequency_hz != a->frequency_hz || builder->last.height_a_m != a->height_m ||
        builder->last.height_b_m != b->height_m) {
        builder->last.frequency_hz = a->frequency_hz;
        builder->last.height_a_m = a->height_m;
        builder->last.height_b_m = b->height_m;
        builder->last.loss =
            path_loss_between(propagation, a->frequency_hz, a->height_m, b->height_m);
    }
    double loss_db = path_loss_db(&builder->last.loss, distance_m(a, b));
    if (propagation->shadowing_db > 0) {
        const uint64_t pair = (uint64_t)MIN(a->number, b->number) << 32 | MAX(a->number, b->number);
        const double chance = random_to_unit(random_at(builder->shadowing_key, pair));
        loss_db += propagation->shadowing_db * gsl_cdf_ugaussian_Pinv(chance);
    }
    return MAX(loss_db, 0) + (a->indoor_loss_db + b->indoor_loss_db);
}

static double signal_dbm(const Station *sender, const Station *receiver, double loss_db)
{
    return sender->power_dbm + sender->antenna_gain_dbi + receiver->antenna_gain_dbi - loss_db;
}

static LinkWord *word_of(const Links *links, uint32_t sender, uint32_t receiver)
{
    return &links->words[receiver * links->words_per_row + sender / 32];
}

static void mark(Builder *builder, uint32_t sender, uint32_t receiver)
{
    LinkWord *word = word_of(builder->links, sender, receiver);
    const uint32_t bit = 1U << (sender % 32);
    builder->pair_count += !(word->present & bit);
    word->present |= bit;
}

static void mark_pair_if_it_matters(Builder *builder, uint32_t first, uint32_t second)
{
    const Station *a = &builder->plan->stations[first];
    const Station *b = &builder->plan->stations[second];
    const double loss_db = pair_loss_db(builder, a, b);
    if (signal_dbm(a, b, loss_db) >= b->sensitivity_dbm - builder->faintest_db) {
        mark(builder, first, second);
    }
    if (signal_dbm(b, a, loss_db) >= a->sensitivity_dbm - builder->faintest_db) {
        mark(builder, second, first);
    }
}

/* The greatest median loss that any pair could have and still matter. */
static double greatest_loss_db(const Builder *builder)
{
    const LinksPlan *plan = builder->plan;
    double sending_dbm = -INFINITY;
    double hearing_db = -INFINITY;
    for (uint32_t i = 0; i < plan->station_count; i++) {
        const Station *station = &plan->stations[i];
        const double gain_db = station->antenna_gain_dbi - station->indoor_loss_db;
        sending_dbm = MAX(sending_dbm, station->power_dbm + gain_db);
        hearing_db = MAX(hearing_db, gain_db - station->sensitivity_dbm);
    }
    const double luck_db = SHADOWING_REACH_SIGMAS * plan->propagation->shadowing_db;
    return sending_dbm + hearing_db + MAX(builder->faintest_db, luck_db + plan->near_margin_db);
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
static void mark_pairs_on_one_side(Builder *builder, const Place *places, int64_t from, int step,
                                   double range_m)
{
    const LinksPlan *plan = builder->plan;
    const Station *high = &plan->stations[places[from].station];
    for (int64_t i = from + step;
         i >= 0 && i < plan->station_count && fabs(places[i].x_m - high->x_m) <= range_m;
         i += step) {
        const Station *low = &plan->stations[places[i].station];
        const bool is_lower =
            low->height_m < high->height_m || (low->height_m == high->height_m && step > 0);
        if (is_lower && distance_m(high, low) <= range_m && share_a_channel(high, low)) {
            mark_pair_if_it_matters(builder, places[from].station, places[i].station);
        }
    }
}

static void mark_pairs(Builder *builder)
{
    const LinksPlan *plan = builder->plan;
    g_autofree Place *places = g_new(Place, plan->station_count);
    for (uint32_t i = 0; i < plan->station_count; i++) {
        places[i] = (Place){ plan->stations[i].x_m, i };
    }
    qsort(places, plan->station_count, sizeof *places, compare_places);

    const double loss_db = greatest_loss_db(builder);
    for (uint32_t i = 0; i < plan->station_count && builder->pair_count <= LINKS_MAX; i++) {
        const Station *station = &plan->stations[places[i].station];
        const PathLoss best = path_loss_between(plan->propagation, station->frequency_hz,
                                                station->height_m, station->height_m);
        const double range_m = path_loss_range_m(&best, loss_db);
        mark_pairs_on_one_side(builder, places, i, -1, range_m);
        mark_pairs_on_one_side(builder, places, i, 1, range_m);
    }
    for (size_t i = 0; i < plan->fixed_count; i++) {
        const FixedLink *link = &plan->fixed[i];
        if (share_a_channel(&plan->stations[link->from], &plan->stations[link->to])) {
            mark(builder, link->from, link->to);
        }
    }
}

/* Fills `senders` with those that have a signal at `receiver`, and returns their number. */
static uint32_t list_senders(const Links *links, uint32_t receiver, uint32_t *senders)
{
    const LinkWord *words = word_of(links, 0, receiver);
    uint32_t count = 0;
    for (uint32_t i = 0; i < links->words_per_row; i++) {
        for (uint32_t bits = words[i].present; bits; bits &= bits - 1) {
            senders[count++] = i * 32 + (uint32_t)__builtin_ctz(bits);
        }
    }
    return count;
}

static void fill_signals(Builder *builder, uint32_t *senders)
{
    const LinksPlan *plan = builder->plan;
    Links *links = builder->links;
    uint32_t filled = 0;
    links->signals_mw = g_new(float, builder->pair_count + 1);
    links->signals_mw[filled++] = 0;
    for (uint32_t receiver = 0; receiver < plan->station_count; receiver++) {
        const Station *to = &plan->stations[receiver];
        const uint32_t count = list_senders(links, receiver, senders);
        for (uint32_t i = 0; i < count; i++) {
            const Station *from = &plan->stations[senders[i]];
            if (i == 0 || senders[i] / 32 != senders[i - 1] / 32) {
                word_of(links, senders[i], receiver)->first = filled;
            }
            const double loss_db = pair_loss_db(builder, to, from);
            links->signals_mw[filled++] = (float)from_db(signal_dbm(from, to, loss_db));
        }
    }
    for (size_t i = 0; i < plan->fixed_count; i++) {
        const FixedLink *link = &plan->fixed[i];
        const Station *from = &plan->stations[link->from];
        const Station *to = &plan->stations[link->to];
        if (share_a_channel(from, to)) {
            links->signals_mw[links_place(links, link->from, link->to)] =
                (float)from_db(signal_dbm(from, to, link->loss_db));
        }
    }
}

/* Counts and measures each sender's row; once the rows have their memory, fills them too. */
static void scan_rows(const LinksPlan *plan, Links *links, uint32_t *senders)
{
    for (uint32_t receiver = 0; receiver < plan->station_count; receiver++) {
        const Station *to = &plan->stations[receiver];
        const float near_mw = (float)from_db(to->sensitivity_dbm - plan->near_margin_db);
        const uint32_t count = list_senders(links, receiver, senders);
        for (uint32_t i = 0; i < count; i++) {
            LinkRow *row = &links->rows[senders[i]];
            const float signal_mw = links_signal_mw(links, senders[i], receiver);
            const float apart_m = (float)distance_m(&plan->stations[senders[i]], to) + 1;
            row->radius_m = MAX(row->radius_m, apart_m);
            if (signal_mw < near_mw) {
                continue;
            }
            row->near_radius_m = MAX(row->near_radius_m, apart_m);
            if (row->near) {
                row->near[row->near_count] = (NearLink){ receiver, signal_mw };
            }
            row->near_count++;
        }
    }
}

static void fill_rows(const LinksPlan *plan, Links *links, uint32_t *senders)
{
    scan_rows(plan, links, senders);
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
    scan_rows(plan, links, senders);
}

Links *links_new(const LinksPlan *plan)
{
    g_autoptr(Links) links = g_new0(Links, 1);
    links->station_count = plan->station_count;
    links->rows = g_new0(LinkRow, plan->station_count);
    links->words_per_row = (plan->station_count + 31) / 32;
    links->words = g_new0(LinkWord, links->words_per_row * plan->station_count);

    Builder builder = {
        .plan = plan,
        .links = links,
        .shadowing_key = random_stream(plan->seed, 0, "shadowing").key,
        .faintest_db = MAX(plan->propagation->cutoff_db, plan->near_margin_db),
    };
    mark_pairs(&builder);
    if (builder.pair_count > LINKS_MAX) {
        return NULL;
    }
    g_autofree uint32_t *senders = g_new(uint32_t, plan->station_count);
    fill_signals(&builder, senders);
    fill_rows(plan, links, senders);
    return g_steal_pointer(&links);
}

void links_free(Links *links)
{
    g_free(links->near_links);
    g_free(links->rows);
    g_free(links->words);
    g_free(links->signals_mw);
    g_free(links);
}
