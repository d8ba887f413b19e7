#include "analysis/nara/battles.h"

#include "models/units.h"

/* Far longer than a core waits for its opponent. Older reports are dropped to bound memory. */
#define PATIENCE_US DAY_US

struct Battles {
    GHashTable *waiting; /* A set of BattleSide, by the two nodes and the battle's number. */
    uint64_t dropped;
    int64_t swept_us;
};

const char *outcome_points_setting(Outcome outcome)
{
    static const char *const names[OUTCOME_COUNT] = { "points_loss", "points_win", "points_draw" };
    return names[outcome];
}

static guint side_hash(const void *key)
{
    const BattleSide *side = key;
    return (side->node * 65599 + side->peer) * 65599 + side->battle;
}

static gboolean side_equal(const void *left, const void *right)
{
    const BattleSide *a = left;
    const BattleSide *b = right;
    return a->node == b->node && a->peer == b->peer && a->battle == b->battle;
}

Battles *battles_new(void)
{
    Battles *battles = g_new0(Battles, 1);
    battles->waiting = g_hash_table_new_full(side_hash, side_equal, g_free, NULL);
    return battles;
}

void battles_free(Battles *battles)
{
    g_hash_table_unref(battles->waiting);
    g_free(battles);
}

static gboolean is_stale(void *key, G_GNUC_UNUSED void *value, void *now_us)
{
    return ((const BattleSide *)key)->time_us + PATIENCE_US < *(const int64_t *)now_us;
}

bool battles_report(Battles *battles, const BattleSide *side, Battle *finished)
{
    if (side->time_us > battles->swept_us + PATIENCE_US) {
        battles->swept_us = side->time_us;
        battles->dropped +=
            g_hash_table_foreach_remove(battles->waiting, is_stale, &battles->swept_us);
    }
    const BattleSide wanted = { .node = side->peer, .peer = side->node, .battle = side->battle };
    const BattleSide *other = g_hash_table_lookup(battles->waiting, &wanted);
    /* A rematch may have the number of a battle that only the peer finished. */
    if (!other || other->time_us < side->begun_us) {
        battles->dropped += g_hash_table_remove(battles->waiting, &wanted);
        battles->dropped += !g_hash_table_add(battles->waiting, g_memdup2(side, sizeof *side));
        return false;
    }
    *finished = side->is_inviter ? (Battle){ *side, *other } : (Battle){ *other, *side };
    g_hash_table_remove(battles->waiting, &wanted);
    return true;
}

uint64_t battles_one_sided_count(const Battles *battles)
{
    return battles->dropped + g_hash_table_size(battles->waiting);
}
