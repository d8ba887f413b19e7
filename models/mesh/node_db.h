/* The nodes that a node knows, other than itself (NodeDB.cpp). */
#ifndef MODELS_MESH_NODE_DB_H
#define MODELS_MESH_NODE_DB_H

#include "models/mesh/message.h"

#define NODE_DB_NEVER INT32_MIN

typedef struct {
    uint32_t number;
    int32_t asked_at_s; /* When it last asked anyone for a NodeInfo, or NODE_DB_NEVER. */
    uint16_t key;       /* The generation of its public key; 0 until its NodeInfo is heard. */
    uint8_t role;       /* Meshtastic's number. */
    uint8_t hops_away;
    uint8_t next_hop;
    int8_t snr_db;
} KnownNode;

/* What the searches read is in arrays of its own, so that they touch little memory. */
typedef struct {
    uint32_t count;
    uint32_t capacity;
    uint32_t additions;
    uint8_t *tags;  /* The low byte of each number. */
    int32_t *ranks; /* The lowest is evicted first: see node_db.c. */
    KnownNode *nodes;
} NodeDb;

/* `capacity` counts the node itself, as the firmware's does. */
void node_db_init(NodeDb *db, uint32_t capacity);
void node_db_clear(NodeDb *db);
void node_db_forget_all(NodeDb *db);
/* Those without a key, unless they are favourites. */
void node_db_forget_strangers(NodeDb *db);

static inline bool node_db_is_full(const NodeDb *db)
{
    return db->count == db->capacity;
}

KnownNode *node_db_find(const NodeDb *db, uint32_t number);
/* Finds or adds. A full database evicts the longest unheard entry without a key, else the longest
 * unheard of all; NULL if every entry is a favourite. */
KnownNode *node_db_enter(NodeDb *db, uint32_t number);

void node_db_set_heard(NodeDb *db, const KnownNode *node, int64_t time_us);
/* LONG_AGO_US if it never was. */
int64_t node_db_heard_us(const NodeDb *db, const KnownNode *node);
/* A key that is already held is not replaced, and then nothing else is learned either. */
void node_db_set_user(NodeDb *db, KnownNode *node, uint16_t key, uint8_t role);
void node_db_set_favourite(NodeDb *db, const KnownNode *node);
bool node_db_is_favourite(const NodeDb *db, const KnownNode *node);

uint32_t node_db_count_heard_after(const NodeDb *db, int64_t time_us);
uint32_t node_db_count_keys(const NodeDb *db);

#endif
