/* Finds the pairs of stations that matter to each other, without trying them all. */
#include "models/radio/link_rules.h"
#include "models/random.h"

/* A pair whose median signal is further than this below a link is taken never to become one. */
#define SHADOWING_REACH_SIGMAS 4
#define SAMPLED_PAIRS 100000
#define SAMPLE_SIGMAS 5

typedef struct {
    const LinksPlan *plan;
    Links *links;
    Reach *reaches;
    GArray **found;
    size_t pair_count; /* Ordered pairs. */
} Search;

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

float link_signal_after_mw(const LinkRules *rules, uint32_t sender, uint32_t receiver,
                           double loss_db)
{
    return (float)from_db(
        station_lossless_dbm(&rules->stations[sender], &rules->stations[receiver]) - loss_db);
}

PairSignals link_pair_signals(const LinkRules *rules, uint32_t a, uint32_t b)
{
    const double there_db = bearable_db(rules, a, b);
    const double back_db = bearable_db(rules, b, a);
    const double loss_db = paths_loss_db(rules->paths, a, b, MAX(there_db, back_db));
    return (PairSignals){
        .there_mw = loss_db <= there_db ? link_signal_after_mw(rules, a, b, loss_db) : 0,
        .back_mw = loss_db <= back_db ? link_signal_after_mw(rules, b, a, loss_db) : 0,
    };
}

static void add_signal(Search *search, uint32_t sender, uint32_t receiver, float signal_mw)
{
    g_array_append_vals(search->found[sender], &(NearLink){ receiver, signal_mw }, 1);
}

static void add_pair_if_it_matters(Search *search, uint32_t a, uint32_t b)
{
    const PairSignals signals = link_pair_signals(search->links->rules, a, b);
    if (signals.there_mw > 0) {
        add_signal(search, a, b, signals.there_mw);
        search->pair_count++;
    }
    if (signals.back_mw > 0) {
        add_signal(search, b, a, signals.back_mw);
        search->pair_count++;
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
    const double fading_db = SHADOWING_REACH_SIGMAS * plan->propagation->shadowing_db;
    return sending_dbm + hearing_db + MAX(faintest_db, fading_db + plan->near_margin_db);
}

/* Each pair is looked at from its higher antenna, so that a few masts do not widen everyone's
 * search. Between equals, it is the one further west. */
static bool looks_at(const Search *search, uint32_t from, uint32_t other)
{
    const double above_m = search->reaches[from].height_m - search->reaches[other].height_m;
    const double west_m = search->plan->stations[other].x_m - search->plan->stations[from].x_m;
    return above_m != 0 ? above_m > 0 : west_m != 0 ? west_m > 0 : from < other;
}

static void search_around(Search *search, uint32_t from)
{
    const LinksPlan *plan = search->plan;
    const Station *site = &plan->stations[from];
    const double range_m = search->reaches[from].range_m;
    for (uint32_t i = 0; i < neighbourhoods_needed(search->plan->station_count); i++) {
        const Neighbourhood *neighbourhood = &search->links->rules->neighbourhoods[i];
        if (!neighbourhood_is_within(neighbourhood, site, range_m)) {
            continue;
        }
        for (uint32_t spatial_index = 0; spatial_index < neighbourhood->count; spatial_index++) {
            const uint32_t other = neighbourhood->stations[spatial_index];
            if (looks_at(search, from, other) && !moves(plan, other) &&
                station_distance_m(site, &plan->stations[other]) <= range_m &&
                station_shares_channel(site, &plan->stations[other])) {
                add_pair_if_it_matters(search, from, other);
            }
        }
    }
}

static void search_resting_pairs(Search *search)
{
    for (uint32_t i = 0; i < neighbourhoods_needed(search->plan->station_count); i++) {
        const Neighbourhood *neighbourhood = &search->links->rules->neighbourhoods[i];
        for (uint32_t spatial_index = 0;
             spatial_index < neighbourhood->count && search->pair_count <= LINKS_MAX;
             spatial_index++) {
            if (!moves(search->plan, neighbourhood->stations[spatial_index])) {
                search_around(search, neighbourhood->stations[spatial_index]);
            }
        }
    }
}

static void add_candidates(Search *search, uint32_t mover, uint32_t other)
{
    const Station *stations = search->plan->stations;
    if (other != mover && station_shares_channel(&stations[mover], &stations[other])) {
        station_set_add(search->links->rules->candidates[mover], other);
        search->pair_count += moves(search->plan, other) ? 1 : 2;
    }
}

static void find_candidates(Search *search, uint32_t mover)
{
    const LinksPlan *plan = search->plan;
    search->links->rules->candidates[mover] = g_new0(uint64_t, station_set_words(search->links));
    for (uint32_t other = 0; other < plan->station_count; other++) {
        const double range_m = MAX(search->reaches[mover].range_m, search->reaches[other].range_m);
        const double least_m = station_distance_m(&plan->stations[mover], &plan->stations[other]) -
                               (plan->roaming_m[mover] + plan->roaming_m[other]);
        if (least_m <= range_m) {
            add_candidates(search, mover, other);
        }
    }
}

/* Returns false if they alone are too many. */
static bool search_moving_pairs(Search *search)
{
    const LinksPlan *plan = search->plan;
    Links *links = search->links;
    for (uint32_t i = 0; i < plan->station_count; i++) {
        if (moves(plan, i)) {
            find_candidates(search, i);
        }
        if (search->pair_count > LINKS_MAX) {
            return false;
        }
    }
    /* The way back of a fixed link follows the model, however long it is. */
    for (const FixedLink *link = plan->fixed; link != plan->fixed + plan->fixed_count; link++) {
        if (moves(plan, link->from)) {
            add_candidates(search, link->from, link->to);
        }
        if (moves(plan, link->to)) {
            add_candidates(search, link->to, link->from);
        }
    }
    for (uint32_t mover = 0; mover < plan->station_count; mover++) {
        if (moves(plan, mover)) {
            FOR_EACH_STATION (other, links, links->rules->candidates[mover]) {
                if (mover < other || !moves(plan, other)) {
                    const PairSignals signals = link_pair_signals(links->rules, mover, other);
                    add_signal(search, mover, other, signals.there_mw);
                    add_signal(search, other, mover, signals.back_mw);
                }
            }
        }
    }
    return true;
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
                 link_pair_signals(rules, a, b).there_mw > 0;
    }
    const double doubt = SAMPLE_SIGMAS * sqrt(found * (1 - found / SAMPLED_PAIRS));
    return (found - doubt) / SAMPLED_PAIRS * pairs > LINKS_MAX;
}

bool link_search(const LinksPlan *plan, Links *links, GArray **found)
{
    if (is_surely_past_limit(plan, links->rules)) {
        return false;
    }
    g_autofree Reach *reaches = g_new(Reach, plan->station_count);
    const double loss_db = greatest_loss_db(plan, links->rules->faintest_db);
    for (uint32_t i = 0; i < plan->station_count; i++) {
        reaches[i] = paths_reach(links->rules->paths, i, moves(plan, i), loss_db);
    }
    Search search = { .plan = plan, .links = links, .reaches = reaches, .found = found };
    if (!search_moving_pairs(&search)) {
        return false;
    }
    search_resting_pairs(&search);
    return search.pair_count <= LINKS_MAX;
}
