/* What a message is, and also what a chain of messages was started by. */
#ifndef MODELS_MESH_TRAFFIC_KIND_H
#define MODELS_MESH_TRAFFIC_KIND_H

typedef enum {
    TRAFFIC_TEXT,
    TRAFFIC_NODEINFO,
    TRAFFIC_POSITION,
    TRAFFIC_TELEMETRY,
    TRAFFIC_NEIGHBORINFO,
    TRAFFIC_ACK,    /* Or a NAK. Never a cause: it counts toward what it answers. */
    TRAFFIC_MODULE, /* On any other port. */
    TRAFFIC_KIND_COUNT,
} TrafficKind;

#endif
