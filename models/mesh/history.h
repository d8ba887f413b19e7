/* The packets that a node has seen, and who relayed them (PacketHistory.cpp). Nothing expires:
 * a full table reuses the record that was touched longest ago. */
#ifndef MODELS_MESH_HISTORY_H
#define MODELS_MESH_HISTORY_H

#include "models/mesh/message.h"

#define HISTORY_RELAYERS 6

typedef struct {
    PacketKey key;
    uint8_t relayers[HISTORY_RELAYERS];
    uint8_t first_next_hop;
    uint8_t highest_hop_limit : 4;
    uint8_t sent_hop_limit : 4;
} HistoryRecord;

/* A ring, in order of last touch. */
typedef struct {
    HistoryRecord *records;
    uint64_t *filter;     /* See history.c. */
    PacketKey newest_key; /* Most duplicates are of this one. 0 if there is none. */
    uint16_t additions;   /* Since the filter's generation began. */
    uint16_t capacity;
    uint16_t count;
    uint16_t newest;
    uint8_t own_id;
} History;

typedef struct {
    bool is_duplicate;
    bool is_upgrade;   /* It has more hops left than any copy before. */
    bool is_fallback;  /* A flooded retry, after the next hop that was named did not relay. */
    bool was_next_hop; /* The first copy named this node. */
} Sighting;

void history_init(History *history, uint32_t capacity, uint8_t own_id);
void history_clear(History *history);
void history_forget_all(History *history);

/* Enters a packet that was heard or is being sent, and tells how it relates to earlier ones. */
Sighting history_enter(History *history, const Packet *packet);
/* NULL if there is none. Valid until the next history_enter(). */
HistoryRecord *history_find(const History *history, PacketKey key);

bool history_has_relayer(const HistoryRecord *record, uint8_t id);
bool history_has_sole_relayer(const HistoryRecord *record, uint8_t id);
void history_remove_relayer(HistoryRecord *record, uint8_t id);

#endif
