#include "analysis/report/flight.h"

#include "analysis/metrics/statistics.h"
#include "analysis/report/values.h"

/* A frame's keys take about as much of the page as this many numbers. */
#define FRAME_WEIGHT 20

struct Flight {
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

Flight *flight_new(const Record *made, uint32_t node_count, json_t *json)
{
    Flight *flight = g_malloc0(sizeof(Flight) + node_count * sizeof(bool));
    flight->json = json;
    flight->frames = json_array();
    flight->stops = json_array();
    flight->frame_numbers = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    flight->has_copy[made->node] = true;
    json_object_update_new(json, json_pack("{so si so so so}", "time_s", time_of(made), "from",
                                           made->node, "to", node_or_null(made->message.to),
                                           "frames", flight->frames, "stops", flight->stops));
    return flight;
}

void flight_free(Flight *flight)
{
    g_array_unref(flight->frame_numbers);
    g_free(flight);
}

static size_t take_frame(Flight *flight, const Record *record)
{
    static const char *const reasons[] = {
        [SEND_FIRST] = "sends", [SEND_RETRY] = "repeats", [SEND_RELAY] = "relays"
    };
    const FrameRecord *frame = &record->frame;
    g_array_append_val(flight->frame_numbers, frame->frame);
    json_array_append_new(flight->frames,
                          json_pack("{so si ss si s[] s[]}", "time_s", time_of(record), "node",
                                    record->node, "does", reasons[frame->reason], "hops_left",
                                    frame->hop_limit, "heard", "lost"));
    return FRAME_WEIGHT;
}

static json_t *find_frame(const Flight *flight, uint32_t number)
{
    for (guint count = flight->frame_numbers->len; count > 0; count--) {
        if (g_array_index(flight->frame_numbers, uint32_t, count - 1) == number) {
            return json_array_get(flight->frames, count - 1);
        }
    }
    return NULL;
}

static size_t take_arrival(Flight *flight, const Record *record)
{
    json_t *frame =
        flight->has_copy[record->node] ? NULL : find_frame(flight, record->arrival.frame);
    if (!frame) {
        return 0;
    }
    if (record->arrival.loss == LOSS_NONE) {
        flight->has_copy[record->node] = true;
        json_array_append_new(json_object_get(frame, "heard"), json_integer(record->node));
        return 1;
    }
    json_array_append_new(json_object_get(frame, "lost"),
                          json_pack("[ii]", record->node, record->arrival.loss));
    return 2;
}

size_t flight_take(Flight *flight, const Record *record)
{
    if (record->type == RECORD_ARRIVAL) {
        return take_arrival(flight, record);
    }
    if (record->type == RECORD_FRAME) {
        return take_frame(flight, record);
    }
    json_array_append_new(flight->stops, json_pack("[ii]", record->node, record->stop.loss));
    return 2;
}

void flight_land(Flight *flight, const Fate *fate)
{
    json_object_update_new(flight->json,
                           json_pack("{si si so}", "readers", fate->readers, "loss", fate->loss,
                                     "lost_at",
                                     node_or_null(fate->loss ? fate->lost_at : RECORD_NO_NODE)));
}
