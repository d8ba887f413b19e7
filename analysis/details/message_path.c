#include "analysis/details/message_path.h"

#include "analysis/figures/statistics.h"
#include "analysis/formats/values.h"

/* A frame's keys take about as much of the page as this many numbers. */
#define FRAME_WEIGHT 20

struct MessagePath {
    json_t *json;
    json_t *frames;
    json_t *stops;
    GArray *frame_numbers; /* Of uint32_t, beside `frames`. */
    bool has_copy[];       /* By node. */
};

static json_t *node_or_null(uint32_t node)
{
    return node == RECORD_NO_NODE ? json_null() : json_integer(node);
}

static json_t *time_of(const Record *record)
{
    return value_rounded(seconds(record->time_us), 2);
}

MessagePath *message_path_new(const Record *made, uint32_t node_count, json_t *json)
{
    MessagePath *path = g_malloc0(sizeof(MessagePath) + node_count * sizeof(bool));
    path->json = json;
    path->frames = json_array();
    path->stops = json_array();
    path->frame_numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    path->has_copy[made->node] = true;
    json_object_update_new(json, json_pack("{so si so so so}", "time_s", time_of(made), "from",
                                           made->node, "to", node_or_null(made->message.to),
                                           "frames", path->frames, "stops", path->stops));
    return path;
}

void message_path_free(MessagePath *path)
{
    g_array_unref(path->frame_numbers);
    g_free(path);
}

static size_t take_frame(MessagePath *path, const Record *record)
{
    static const char *const reasons[] = {
        [SEND_FIRST] = "sends", [SEND_RETRY] = "repeats", [SEND_RELAY] = "relays"
    };
    const FrameRecord *frame = &record->frame;
    g_array_append_val(path->frame_numbers, frame->frame);
    json_array_append_new(path->frames,
                          json_pack("{so si ss si s[] s[]}", "time_s", time_of(record), "node",
                                    record->node, "does", reasons[frame->reason], "hops_left",
                                    frame->hop_limit, "heard", "lost"));
    return FRAME_WEIGHT;
}

static json_t *find_frame(const MessagePath *path, uint32_t number)
{
    for (guint count = path->frame_numbers->len; count > 0; count--) {
        if (g_array_index(path->frame_numbers, uint32_t, count - 1) == number) {
            return json_array_get(path->frames, count - 1);
        }
    }
    return NULL;
}

static size_t take_arrival(MessagePath *path, const Record *record)
{
    json_t *frame = path->has_copy[record->node] ? NULL : find_frame(path, record->arrival.frame);
    if (!frame) {
        return 0;
    }
    if (record->arrival.loss == LOSS_NONE) {
        path->has_copy[record->node] = true;
        json_array_append_new(json_object_get(frame, "heard"), json_integer(record->node));
        return 1;
    }
    json_array_append_new(json_object_get(frame, "lost"),
                          json_pack("[ii]", record->node, record->arrival.loss));
    return 2;
}

size_t message_path_take(MessagePath *path, const Record *record)
{
    if (record->type == RECORD_ARRIVAL) {
        return take_arrival(path, record);
    }
    if (record->type == RECORD_FRAME) {
        return take_frame(path, record);
    }
    json_array_append_new(path->stops, json_pack("[ii]", record->node, record->stop.loss));
    return 2;
}

void message_path_end(MessagePath *path, const Fate *fate)
{
    json_object_update_new(
        path->json, json_pack("{si si so}", "readers", fate->readers, "loss", fate->loss, "lost_at",
                              node_or_null(fate->loss ? fate->lost_at : RECORD_NO_NODE)));
}
