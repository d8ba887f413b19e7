#include "sim/nara/database/database.h"

#include "firmware-core/messages/play.h"

struct Database {
    NaraManager manager;
    GHashTable *players; /* By number: tables of points by life. */
    Random salts;
    DatabaseWatcher watcher;
};

Database *database_new(NaraRule rule, Random salts, DatabaseWatcher watcher)
{
    Database *database = g_new(Database, 1);
    nara_manager_init(&database->manager, rule, 0);
    database->players = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    database->salts = salts;
    database->watcher = watcher;
    return database;
}

void database_free(Database *database)
{
    g_hash_table_unref(database->players);
    g_free(database);
}

static GBytes *encode(const nara_Play *play)
{
    uint8_t bytes[nara_Play_size];
    const size_t count = nara_encode_play(play, bytes);
    return count > 0 ? g_bytes_new(bytes, count) : NULL;
}

static GBytes *take_sync(Database *database, const nara_Play *sync)
{
    NaraManager *manager = &database->manager;
    for (size_t i = 0; i < sync->entries_count; i++) {
        const NaraEntry entry = { sync->entries[i].player, sync->entries[i].move };
        if (nara_play_shot(manager, entry) == NARA_MANAGER_ENSHRINED) {
            database->watcher.on_shot(database->watcher.context, &manager->record);
        }
    }
    NaraHoldings gateway;
    nara_Play answer = { .type = nara_Type_SYNC_SHRINE,
                         .id = (uint32_t)random_bits(&database->salts) };
    nara_read_sync(&gateway, sync);
    nara_write_sync(&manager->shrine, &gateway, &answer);
    return answer.digest == gateway.digest ? NULL : encode(&answer);
}

static uint32_t total_points(GHashTable *lives)
{
    uint64_t total = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, lives);
    for (void *points; g_hash_table_iter_next(&each, NULL, &points);) {
        total += GPOINTER_TO_UINT(points);
    }
    return MIN(total, UINT32_MAX);
}

static GBytes *take_record(Database *database, const nara_Play *record)
{
    const uint32_t player = record->entries[0].player;
    GHashTable *lives = g_hash_table_lookup(database->players, GUINT_TO_POINTER(player));
    if (!lives) {
        lives = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(database->players, GUINT_TO_POINTER(player), lives);
    }
    nara_Play answer = *record;
    answer.type = nara_Type_SYNC_ANSWER;
    answer.points = GPOINTER_TO_UINT(g_hash_table_lookup(lives, GUINT_TO_POINTER(record->id)));
    if (record->points > answer.points) {
        answer.points = record->points;
        g_hash_table_insert(lives, GUINT_TO_POINTER(record->id), GUINT_TO_POINTER(record->points));
        database->watcher.on_points(database->watcher.context, player, total_points(lives));
    }
    answer.recovered = total_points(lives) - answer.points;
    return encode(&answer);
}

GBytes *database_receive(Database *database, GBytes *message)
{
    nara_Play play;
    if (!nara_decode_play(g_bytes_get_data(message, NULL), g_bytes_get_size(message), &play)) {
        return NULL;
    }
    if (play.type == nara_Type_SYNC_GATEWAY) {
        return take_sync(database, &play);
    }
    return play.type == nara_Type_SYNC_RECORD ? take_record(database, &play) : NULL;
}
