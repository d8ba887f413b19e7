#include "models/mesh/history.h"

#include <glib.h>
#include <string.h>

/* A Bloom filter tells nearly every new packet from one word, without any record being read. The
 * low half of a word has the keys of this generation, and the high half those of the last. A
 * generation lasts as many additions as there are records, so no record outlives two. */
static uint64_t hash_of(PacketKey key)
{
    return (key ^ key >> 32) * UINT64_C(0x9E3779B97F4A7C15);
}

static uint64_t *filter_word(const History *history, PacketKey key)
{
    return &history->filter[(hash_of(key) >> 48) * history->capacity >> 16];
}

static uint32_t filter_bits(PacketKey key)
{
    const uint64_t hash = hash_of(key);
    return 1U << (hash >> 43 & 31) | 1U << (hash >> 38 & 31) | 1U << (hash >> 33 & 31);
}

static bool may_hold(const History *history, PacketKey key)
{
    const uint64_t word = *filter_word(history, key);
    const uint32_t bits = filter_bits(key);
    return (word & bits) == bits || (word >> 32 & bits) == bits;
}

static void count_addition(History *history)
{
    if (++history->additions == history->capacity) {
        history->additions = 0;
        for (uint32_t i = 0; i < history->capacity; i++) {
            history->filter[i] <<= 32;
        }
    }
}

void history_init(History *history, uint32_t capacity, uint8_t own_id)
{
    *history = (History){ .records = g_new(HistoryRecord, capacity),
                          .filter = g_new0(uint64_t, capacity),
                          .capacity = (uint16_t)capacity,
                          .own_id = own_id };
}

void history_clear(History *history)
{
    g_clear_pointer(&history->records, g_free);
    g_clear_pointer(&history->filter, g_free);
}

void history_forget_all(History *history)
{
    history->count = 0;
    history->newest_key = 0;
}

static uint32_t place_after(const History *history, uint32_t place)
{
    return place + 1 == history->capacity ? 0 : place + 1;
}

HistoryRecord *history_find(const History *history, PacketKey key)
{
    if (!may_hold(history, key)) {
        return NULL;
    }
    uint32_t place = history->newest;
    for (uint32_t left = history->count; left > 0; left--) {
        if (history->records[place].key == key) {
            return &history->records[place];
        }
        place = (place ? place : history->capacity) - 1;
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
    const bool is_newest = key == history->newest_key;
    HistoryRecord *record = &history->records[history->newest];
    if (is_newest || (record = history_find(history, key))) {
        sighting = compare_with_record(history, record, packet);
        record = move_to_newest(history, record);
    } else {
        history->newest = place_after(history, history->newest);
        history->count += history->count < history->capacity;
        count_addition(history);
        record = &history->records[history->newest];
        *record = (HistoryRecord){ .key = key, .first_next_hop = packet->next_hop };
    }
    if (!is_newest) {
        history->newest_key = key;
        *filter_word(history, key) |= filter_bits(key);
    }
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
