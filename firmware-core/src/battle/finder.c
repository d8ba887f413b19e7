#include "finder.h"

#include "../base/clock.h"
#include "../base/events.h"
#include "../base/numbers.h"
#include "../base/storage.h"
#include "../governor/census.h"
#include "../governor/governor.h"
#include "../pet/opponents.h"
#include "../pet/points.h"
#include "battle.h"

#define ROLE_ROUTER 2
#define ROLE_ROUTER_LATE 11
#define RETRY_MS MINUTE_MS
#define SILENCES_FORGIVEN_A_PLAYER 2
#define LONGEST_SNUB_DOUBLINGS 5
#define RANK_JITTER 4
#define STALE_S_PER_DB 300
#define STALENESS_MAX_DB 24

/* What holds for every node during one walk over the node database. */
typedef struct {
    uint32_t online_s;
    bool has_clock;
    uint8_t reach;
} Outlook;

static Outlook look_out(const Nara *nara)
{
    return (Outlook){ .online_s = nara->settings[SETTING_ONLINE_WITHIN] / SECOND_MS,
                      .has_clock = nara_unix_time_s(nara) != 0,
                      .reach = nara_governor_battle_reach(nara) };
}

static bool is_pending(const Nara *nara, const Invite *invite)
{
    return invite->expires_s > nara->saved.clock_s;
}

static bool was_invited(const Nara *nara, uint32_t number)
{
    for (int i = 0; i < INVITES_MAX; i++) {
        if (nara->saved.invites[i].number == number && is_pending(nara, &nara->saved.invites[i])) {
            return true;
        }
    }
    return false;
}

/* NULL if the ledger is full. Nothing leaves it early, so then nobody is invited. */
static Invite *free_invite(Nara *nara)
{
    for (int i = 0; i < INVITES_MAX; i++) {
        if (!is_pending(nara, &nara->saved.invites[i])) {
            return &nara->saved.invites[i];
        }
    }
    return NULL;
}

/* Rounded up, for the part of a second that the game's clock leaves out. */
static uint32_t reinvite_after_s(const Nara *nara)
{
    return nara->settings[SETTING_REINVITE_AFTER] / SECOND_MS + 2;
}

static bool is_in_range(const Nara *nara, const Outlook *outlook, const NaraNode *node)
{
    return nara_was_heard(node, outlook->online_s, outlook->has_clock) &&
           (!nara_is_governed(nara) || (node->has_key && node->hops_away <= outlook->reach));
}

/* Each unanswered invite doubles the wait for the next. Any message from the node ends it. */
static bool is_snubbed(const Nara *nara, const Opponent *opponent)
{
    int doublings = opponent->silences - (opponent->plays ? SILENCES_FORGIVEN_A_PLAYER : 0);

    return doublings > 0 &&
           nara_opponent_idle_h(nara, opponent) <
               (reinvite_after_s(nara) / HOUR_S << MIN(doublings, LONGEST_SNUB_DOUBLINGS));
}

/* 0 for a node not to invite. The governor prefers players, then few hops, then a strong and recent
 * signal; the bare rules take any node. */
static uint32_t rank(Nara *nara, const NaraNode *node)
{
    const Opponent *opponent = nara_opponent_find(nara, node->number);

    if (nara_battery_forbids(nara, opponent)) {
        return 0;
    }
    if (!nara_is_governed(nara)) {
        return 1 + nara_random_below(nara, UINT32_MAX);
    }
    bool plays = opponent && opponent->plays;
    bool is_router = node->role == ROLE_ROUTER || node->role == ROLE_ROUTER_LATE;
    if ((opponent && is_snubbed(nara, opponent)) || (is_router && !plays)) {
        return 0;
    }
    uint32_t nearness = 2 * (HOPS_MAX - node->hops_away) + (plays ? 3 : 0);
    uint32_t signal = (uint32_t)(MIN(node->snr_db, 0) - INT8_MIN);
    uint32_t staleness = MIN(node->heard_ago_s / STALE_S_PER_DB, STALENESS_MAX_DB);
    return (nearness + 1) * 256 + signal - staleness + nara_random_below(nara, RANK_JITTER);
}

static bool choose(Nara *nara, NaraNode *chosen)
{
    const NaraPlatform *platform = nara->platform;
    Outlook outlook = look_out(nara);
    uint32_t best = 0;
    NaraNode node;

    for (size_t i = 0; platform->node_at(platform->context, i, &node); i++) {
        uint32_t value = is_in_range(nara, &outlook, &node) ? rank(nara, &node) : 0;
        if (value > best && !was_invited(nara, node.number)) {
            best = value;
            *chosen = node;
        }
    }
    return best > 0;
}

static void invite(Nara *nara, const NaraNode *node, uint8_t hop_limit, Invite *entry)
{
    if (!nara_battle_invite(nara, node->number, hop_limit)) {
        nara_emit_values(nara, EVENT_INVITE_REFUSED, node->number, node->has_key, 0);
        return;
    }
    *entry = (Invite){ node->number, nara->saved.clock_s + reinvite_after_s(nara) };
    nara_emit_values(nara, EVENT_INVITE_SENT, node->number, hop_limit, 0);
    nara_score_find(nara, node->number);
    /* Now, so that no reboot can lead to a second invite. */
    nara_storage_save(nara);
}

void nara_finder_on_timer(Nara *nara)
{
    uint32_t every_ms = nara->settings[SETTING_INVITE_EVERY];

    nara_timer_start(nara, TIMER_FINDER, every_ms);
    if (nara_governor_state(nara) == GOVERNOR_OFF ||
        !nara_governor_affords(nara, SPEND_TO_START, 0, MESSAGES_PER_SIDE)) {
        return;
    }
    if (nara->battle.phase != PHASE_IDLE || !nara_governor_allows_starting(nara)) {
        nara_timer_start_about(nara, TIMER_FINDER, MIN(RETRY_MS, every_ms));
        return;
    }
    Invite *entry = free_invite(nara);
    NaraNode node = { 0 };
    if (entry && choose(nara, &node)) {
        uint8_t hop_limit = nara_governor_battle_hop_limit(nara, node.hops_away, node.snr_db);
        if (nara_governor_affords(nara, SPEND_TO_START, hop_limit, MESSAGES_PER_SIDE)) {
            invite(nara, &node, hop_limit, entry);
        }
    }
}

void nara_finder_boot(Nara *nara)
{
    nara_timer_start_about(nara, TIMER_FINDER, nara->settings[SETTING_INVITE_EVERY]);
}

static void learn_whether_it_plays(Nara *nara, uint32_t number, NaraPlaysFunc *plays)
{
    Opponent *opponent = nara_opponent_touch(nara, number);

    opponent->plays = plays(nara->platform->context, number);
    if (!opponent->plays) {
        opponent->silences = LONGEST_SNUB_DOUBLINGS;
        opponent->touched_h -= nara_random_below(nara, 24U << LONGEST_SNUB_DOUBLINGS);
    }
}

/* The bare rules make no difference between near and far, so for them all is one ring. */
static bool is_in_ring(const Nara *nara, const NaraNode *node, uint8_t hops)
{
    return nara_is_governed(nara) ? node->hops_away == hops : hops == 0;
}

/* Spends yesterday's invites on the nodes that many hops away, and returns how many are left. */
static uint32_t settle_ring(Nara *nara, NaraPlaysFunc *plays, uint8_t hops, uint32_t invites)
{
    const NaraPlatform *platform = nara->platform;
    uint32_t candidates = 0;
    NaraNode node;

    for (size_t i = 0; platform->node_at(platform->context, i, &node); i++) {
        if (is_in_ring(nara, &node, hops)) {
            if (nara_is_governed(nara) && nara->saved.opponent_count < OPPONENTS_MAX) {
                learn_whether_it_plays(nara, node.number, plays);
            }
            candidates += rank(nara, &node) > 0;
        }
    }
    for (size_t i = 0; platform->node_at(platform->context, i, &node); i++) {
        if (is_in_ring(nara, &node, hops) && rank(nara, &node) > 0 &&
            nara_random_below(nara, candidates) < invites) {
            Invite *entry = free_invite(nara);
            if (entry) {
                *entry =
                    (Invite){ node.number, nara->saved.clock_s +
                                               nara_random_below(nara, reinvite_after_s(nara)) };
            }
        }
    }
    return invites - MIN(invites, candidates);
}

void nara_finder_settle(Nara *nara, NaraPlaysFunc *plays)
{
    uint32_t every_ms = nara->settings[SETTING_INVITE_EVERY];
    uint32_t invites = nara->settings[SETTING_REINVITE_AFTER] / every_ms;
    uint8_t reach = nara_governor_battle_reach(nara);

    for (uint8_t hops = 0; hops <= reach; hops++) {
        /* Half of a node's battles are at its own invitation. */
        invites =
            MIN(invites, nara_governor_messages_per_day(nara, hops) / (2 * MESSAGES_PER_SIDE));
        invites = settle_ring(nara, plays, hops, invites);
    }
    nara_timer_start(nara, TIMER_FINDER, nara_random_below(nara, every_ms));
}
