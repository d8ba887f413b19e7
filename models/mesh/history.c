#include "models/mesh/history.h"

#include <glib.h>
#include <string.h>

void history_init(History *history, uint32_t capacity, uint8_t own_id)
{
    *history = (History){ .records = g_new(HistoryRecord, capacity),
                          .tags = g_new(uint8_t, capacity),
                          .capacity = (uint16_t)capacity,
                          .own_id = own_id };
    history_forget_all(history);
}

void history_clear(History *history)
{
    g_clear_pointer(&history->records, g_free);
    g_clear_pointer(&history->tags, g_free);
}

void history_forget_all(History *history)
{
    history->count = 0;
    history->newest = history->capacity - 1;
}

static uint32_t place_after(const History *history, uint32_t place)
{
    return place + 1 == history->capacity ? 0 : place + 1;
}

HistoryRecord *history_find(const History *history, PacketKey key)
{
    if (key == history->newest_key && history->count > 0) {
        return &history->records[history->newest];
    }
    const uint8_t *end = history->tags + history->count;
    for (const uint8_t *tag = history->tags; (tag = memchr(tag, (uint8_t)key, end - tag)); tag++) {
        HistoryRecord *record = &history->records[tag - history->tags];
        if (record->key == key) {
            return record;
        }
    }
    return NULL;
}

bool history_has_relayer(const HistoryRecord *record, uint8_t id)
{
    bool is_listed = false;
    for (int i = 0; i < HISTORY_RELAYERS; i++) {
        is_listed |= record->relayers[i] == id;
    }
    return id != 0 && is_listed;
}

bool history_has_sole_relayer(const HistoryRecord *record, uint8_t id)
{
    for (int i = 0; i < HISTORY_RELAYERS; i++) {
        if (record->relayers[i] != 0 && record->relayers[i] != id) {
            return false;
        }
    }
    return history_has_relayer(record, id);
}

void history_remove_relayer(HistoryRecord *record, uint8_t id)
{
    uint8_t kept[HISTORY_RELAYERS] = { 0 };
    for (int i = 0, count = 0; i < HISTORY_RELAYERS; i++) {
        if (record->relayers[i] != id) {
            kept[count++] = record->relayers[i];
        }
    }
    memcpy(record->relayers, kept, sizeof kept);
}

/* One that is entered again leaves a gap, which still takes up a place. */
static void add_relayer(HistoryRecord *record, uint8_t id)
{
    for (int i = HISTORY_RELAYERS - 1; i > 0; i--) {
        record->relayers[i] = record->relayers[i - 1] == id ? 0 : record->relayers[i - 1];
    }
    record->relayers[0] = id;
}

static HistoryRecord *move_to_newest(History *history, HistoryRecord *record)
{
    if (record == &history->records[history->newest]) {
        return record;
    }
    const HistoryRecord moved = *record;
    for (uint32_t place = record - history->records; place != history->newest;) {
        const uint32_t next = place_after(history, place);
        history->records[place] = history->records[next];
        history->tags[place] = history->tags[next];
        place = next;
    }
    history->records[history->newest] = moved;
    return &history->records[history->newest];
}

static Sighting compare_with_record(const History *history, const HistoryRecord *record,
                                    const Packet *packet)
{
    const uint8_t named = record->first_next_hop;
    return (Sighting){
        .is_duplicate = true,
        .is_upgrade = packet->hop_limit > record->highest_hop_limit,
        .was_next_hop = named == history->own_id,
        .is_fallback =
            named != NO_NEXT_HOP && named != history->own_id && !packet->is_own &&
            packet->next_hop == NO_NEXT_HOP && history_has_relayer(record, packet->relay_node) &&
            !history_has_relayer(record, history->own_id) && !history_has_relayer(record, named),
    };
}

Sighting history_enter(History *history, const Packet *packet)
{
    const PacketKey key = message_key(packet->message);
    Sighting sighting = { 0 };
    HistoryRecord *record = history_find(history, key);
    if (record) {
        sighting = compare_with_record(history, record, packet);
        record = move_to_newest(history, record);
    } else {
        history->newest = place_after(history, history->newest);
        history->count += history->count < history->capacity;
        record = &history->records[history->newest];
        *record = (HistoryRecord){ .key = key, .first_next_hop = packet->next_hop };
    }
    history->newest_key = key;
    history->tags[history->newest] = (uint8_t)key;
    record->highest_hop_limit = MAX(record->highest_hop_limit, packet->hop_limit);

    /* Another node with the same short id passes for this one, as it does in the firmware. */
    if (packet->relay_node == history->own_id) {
        record->sent_hop_limit = packet->hop_limit;
        add_relayer(record, history->own_id);
    } else if (record->relayers[0] && history_has_relayer(record, history->own_id) &&
               (packet->hop_limit == record->sent_hop_limit ||
                packet->hop_limit + 1 == record->sent_hop_limit)) {
        add_relayer(record, packet->relay_node);
    }
    return sighting;
}
