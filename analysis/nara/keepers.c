#include "analysis/nara/keepers.h"

#include "analysis/figures/statistics.h"
#include "analysis/formats/table.h"
#include "analysis/nara/events.h"

#define EVERYWHERE (-1)

typedef struct {
    const char *name;
    NaraShrine shrine;
} Keeper;

struct Keepers {
    const Scenario *scenario;
    GPtrArray *all;
    Keeper **keeper_of_node;
    Keeper *database;     /* NULL without a gateway. */
    GHashTable *names;    /* Of nodes, by number. */
    GHashTable *first_us; /* By shot: when a Shrine first took it, or EVERYWHERE. */
    GArray *delays_s;
    uint32_t *points; /* In the database, by node. */
};

static Keeper *add_keeper(Keepers *keepers, const char *name)
{
    Keeper *keeper = g_new0(Keeper, 1);
    keeper->name = name;
    g_ptr_array_add(keepers->all, keeper);
    return keeper;
}

Keepers *keepers_new(const Scenario *scenario, bool game_off)
{
    Keepers *keepers = g_new(Keepers, 1);
    *keepers = (Keepers){
        .scenario = scenario,
        .all = g_ptr_array_new_with_free_func(g_free),
        .keeper_of_node = g_new0(Keeper *, scenario->node_count),
        .names = g_hash_table_new(NULL, NULL),
        .first_us = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .delays_s = g_array_new(FALSE, FALSE, sizeof(double)),
        .points = g_new0(uint32_t, scenario->node_count),
    };
    for (uint32_t i = 0; i < scenario->node_count && !game_off; i++) {
        const ScenarioNode *node = &scenario->nodes[i];
        g_hash_table_insert(keepers->names, GUINT_TO_POINTER(node->number), node->name);
        if (node->game == GAME_GATEWAY && !keepers->database) {
            keepers->database = add_keeper(keepers, "(database)");
        }
        if (node->game == GAME_GATEWAY || node->game == GAME_NODE) {
            keepers->keeper_of_node[i] = add_keeper(keepers, node->name);
        }
    }
    return keepers;
}

void keepers_free(Keepers *keepers)
{
    g_ptr_array_unref(keepers->all);
    g_free(keepers->keeper_of_node);
    g_hash_table_unref(keepers->names);
    g_hash_table_unref(keepers->first_us);
    g_array_unref(keepers->delays_s);
    g_free(keepers->points);
    g_free(keepers);
}

static const NaraShrine *shrine_at(const Keepers *keepers, guint index)
{
    return &((const Keeper *)keepers->all->pdata[index])->shrine;
}

static uint32_t holders(const Keepers *keepers, const NaraRecord *shot)
{
    uint32_t count = 0;
    for (guint keeper = 0; keeper < keepers->all->len; keeper++) {
        const NaraShrine *shrine = shrine_at(keepers, keeper);
        for (int i = 0; i < shrine->count; i++) {
            count += nara_shrine_compare(&shrine->records[i], shot) == 0;
        }
    }
    return count;
}

static void enshrine(Keepers *keepers, Keeper *keeper, const NaraRecord *shot, int64_t now_us)
{
    nara_shrine_add(&keeper->shrine, shot);
    const uint64_t key = (uint64_t)shot->player << 32 | move_key(shot->move);
    int64_t *first_us = g_hash_table_lookup(keepers->first_us, &key);
    if (!first_us) {
        first_us = g_memdup2(&now_us, sizeof now_us);
        g_hash_table_insert(keepers->first_us, g_memdup2(&key, sizeof key), first_us);
    }
    if (*first_us != EVERYWHERE && holders(keepers, shot) == keepers->all->len) {
        const double delay_s = seconds(now_us - *first_us);
        g_array_append_val(keepers->delays_s, delay_s);
        *first_us = EVERYWHERE;
    }
}

static void take_event(Keepers *keepers, Keeper *keeper, const Record *record)
{
    const NaraEventInfo *info = event_info(keepers->scenario, record);
    if (record->game_event.peer != RECORD_NO_NODE && event_holds_shot(info)) {
        const NaraRecord shot = event_shot(keepers->scenario, &record->game_event, info);
        enshrine(keepers, keeper, &shot, record->time_us);
    }
}

static void take_database_change(Keepers *keepers, const Record *record)
{
    const DatabaseRecord *change = &record->database;
    const NaraRecord shot = { .player = keepers->scenario->nodes[record->node].number,
                              .move = { change->vx, change->vy, (uint8_t)change->puzzle },
                              .score = change->score };
    if (change->score > 0) {
        enshrine(keepers, keepers->database, &shot, record->time_us);
    } else {
        keepers->points[record->node] = change->points;
    }
}

void keepers_take(Keepers *keepers, const Record *record)
{
    Keeper *keeper = keepers->keeper_of_node[record->node];
    if (record->type == RECORD_DATABASE) {
        take_database_change(keepers, record);
    } else if (keeper && record->type == RECORD_GAME_EVENT) {
        take_event(keepers, keeper, record);
    } else if (keeper && record->state.state != STATE_OFF &&
               record->state.state != STATE_BATTERY_EMPTY) {
        keeper->shrine.count = 0; /* It boots, and reports what its storage kept. */
    }
}

static void summarize_agreement(const Keepers *keepers, const NaraShrine *merged, Summary *summary)
{
    uint32_t held = 0;
    for (int i = 0; i < merged->count; i++) {
        held += holders(keepers, &merged->records[i]);
    }
    summary_set(summary, 100 * ratio(held, (double)merged->count * keepers->all->len),
                "sync.agreement_percent");

    g_autoptr(GArray) delays_s = g_array_copy(keepers->delays_s);
    double longest_s = NAN;
    for (guint i = 0; i < delays_s->len; i++) {
        longest_s = fmax(longest_s, g_array_index(delays_s, double, i));
    }
    summary_set(summary, longest_s, "sync.delay_longest_s");
    summary_set(summary, median((double *)(void *)delays_s->data, delays_s->len),
                "sync.delay_median_s");
}

void keepers_summarize(const Keepers *keepers, Summary *summary)
{
    NaraShrine merged = { 0 };
    for (guint keeper = 0; keeper < keepers->all->len; keeper++) {
        nara_shrine_merge(&merged, shrine_at(keepers, keeper));
    }
    if (keepers->all->len > 0) {
        summary_set(summary, merged.count, "puzzle.shrine_entries");
    }
    if (keepers->all->len > 1) {
        summarize_agreement(keepers, &merged, summary);
    }
    for (uint32_t node = 0; keepers->database && node < keepers->scenario->node_count; node++) {
        summary_add(summary, keepers->points[node] > 0, "sync.leaderboard_players");
    }
}

static void add_shrine(const Keepers *keepers, const Keeper *keeper, Table *table)
{
    for (uint8_t puzzle = 0; puzzle < NARA_PUZZLE_COUNT; puzzle++) {
        const NaraRecord *best;
        const int count = nara_shrine_ranking(&keeper->shrine, puzzle, &best);
        for (int place = 0; place < count; place++) {
            table_text(table, keeper->name);
            table_number(table, puzzle);
            table_number(table, place + 1);
            table_text(table,
                       g_hash_table_lookup(keepers->names, GUINT_TO_POINTER(best[place].player)));
            table_number(table, best[place].score);
            table_number(table, best[place].move.vx);
            table_number(table, best[place].move.vy);
            table_end_row(table);
        }
    }
}

static bool write_shrines(const Keepers *keepers, const char *folder, GError **error)
{
    g_autoptr(Table) table =
        table_open(folder, "shrines.csv", "shrine,puzzle,place,player,score,vx,vy", error);
    for (guint keeper = 0; table && keeper < keepers->all->len; keeper++) {
        add_shrine(keepers, keepers->all->pdata[keeper], table);
    }
    return table && table_finish(table, error);
}

static int compare_points(const void *first, const void *second, void *points)
{
    const uint32_t a = ((const uint32_t *)points)[*(const uint32_t *)first];
    const uint32_t b = ((const uint32_t *)points)[*(const uint32_t *)second];
    return (a < b) - (a > b);
}

static bool write_leaderboard(const Keepers *keepers, const char *folder, GError **error)
{
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t node = 0; node < keepers->scenario->node_count; node++) {
        if (keepers->points[node] > 0) {
            g_array_append_val(order, node);
        }
    }
    g_array_sort_with_data(order, compare_points, keepers->points);
    g_autoptr(Table) table = table_open(folder, "leaderboard.csv", "player,points", error);
    for (guint place = 0; table && place < order->len; place++) {
        const uint32_t node = g_array_index(order, uint32_t, place);
        table_text(table, keepers->scenario->nodes[node].name);
        table_number(table, keepers->points[node]);
        table_end_row(table);
    }
    return table && table_finish(table, error);
}

bool keepers_write_tables(const Keepers *keepers, const char *folder, GError **error)
{
    return (keepers->all->len == 0 || write_shrines(keepers, folder, error)) &&
           (!keepers->database || write_leaderboard(keepers, folder, error));
}
