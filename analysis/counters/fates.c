#include "analysis/counters/fates.h"

#include <math.h>

typedef enum { STEP_ARRIVAL, STEP_STOP, STEP_SENT, STEP_READ } StepKind;

/* Something that happened to a message at a node. An arrival only appends one of these; the
 * thinking waits for the message's end, and most direct messages then need none. */
typedef struct {
    uint32_t node : 24;
    uint32_t kind : 2; /* A StepKind. */
    uint32_t loss : 6;
} Step;

typedef struct {
    Fate fate;
    Step *steps;
    size_t step_count;
    size_t step_capacity;
} Journey;

/* What one message did at one node. All zero between messages. */
typedef struct {
    bool has_copy;
    bool has_read;
    uint8_t stop;   /* Its first: a refusal to read comes before a refusal to relay. */
    uint8_t failed; /* Its last failed arrival. */
    uint8_t last;   /* Its last stop, or LOSS_OUT_OF_RANGE if it transmitted after that. */
    bool is_listed;
} Visit;

struct Fates {
    const Scenario *scenario;
    GHashTable *journeys; /* By message number. */
    Journey *recent;      /* Records come in runs about one message. */
    MapPoint *places;     /* By node: where it is now. */
    bool *is_last_hop;    /* By node: its latest frame may not be relayed. */
    Visit *visits;        /* By node. */
    uint32_t *visited;    /* The nodes whose visit is in use. */
    uint32_t visited_count;
};

static void journey_free(void *data)
{
    Journey *journey = data;
    g_free(journey->steps);
    g_free(journey);
}

Fates *fates_new(const Scenario *scenario)
{
    Fates *fates = g_new0(Fates, 1);
    g_assert(scenario->node_count <= 1 << 24 && LOSS_COUNT <= 1 << 6); /* To fit a Step. */
    fates->scenario = scenario;
    fates->journeys = g_hash_table_new_full(NULL, NULL, NULL, journey_free);
    fates->is_last_hop = g_new0(bool, scenario->node_count);
    fates->visits = g_new0(Visit, scenario->node_count);
    fates->visited = g_new(uint32_t, scenario->node_count + 1); /* One spare; see visit_nodes(). */
    fates->places = g_new(MapPoint, scenario->node_count);
    for (uint32_t node = 0; node < scenario->node_count; node++) {
        fates->places[node] = (MapPoint){ scenario->nodes[node].x_m, scenario->nodes[node].y_m };
    }
    return fates;
}

void fates_free(Fates *fates)
{
    g_hash_table_unref(fates->journeys);
    g_free(fates->places);
    g_free(fates->is_last_hop);
    g_free(fates->visits);
    g_free(fates->visited);
    g_free(fates);
}

size_t fates_open_count(const Fates *fates)
{
    return g_hash_table_size(fates->journeys);
}

static void *key_of(uint32_t message)
{
    return GUINT_TO_POINTER(message); /* NOLINT(performance-no-int-to-ptr): GLib's way. */
}

/* NULL for a message from before time 0. */
static Journey *find(Fates *fates, uint32_t message)
{
    if (!fates->recent || fates->recent->fate.message.message != message) {
        fates->recent = g_hash_table_lookup(fates->journeys, key_of(message));
    }
    return fates->recent;
}

static Step *add_steps(Journey *journey, size_t count)
{
    journey->step_count += count;
    if (journey->step_count > journey->step_capacity) {
        journey->step_capacity = MAX(256, 4 * journey->step_count);
        journey->steps = g_renew(Step, journey->steps, journey->step_capacity);
    }
    return journey->steps + journey->step_count - count;
}

/* A bystander could not have passed on a direct message's last hop, whatever became of its copy. */
static Loss arrival_loss(const Fates *fates, const Journey *journey, const Record *record)
{
    const uint32_t to = journey->fate.message.to;
    const bool is_dead_end =
        to != RECORD_NO_NODE && to != record->node && fates->is_last_hop[record->arrival.sender];
    return is_dead_end && record->arrival.loss ? LOSS_HOP_LIMIT : record->arrival.loss;
}

/* Then nothing that follows can change its fate. */
static bool is_delivered(const Journey *journey)
{
    return journey->fate.readers && journey->fate.message.to != RECORD_NO_NODE;
}

size_t fates_take_arrivals(Fates *fates, const Record *records, size_t count)
{
    const uint32_t message = records->arrival.message;
    size_t taken = 1;
    while (taken < count && records[taken].type == RECORD_ARRIVAL &&
           records[taken].arrival.message == message) {
        taken++;
    }
    Journey *journey = find(fates, message);
    if (journey && !is_delivered(journey)) {
        Step *steps = add_steps(journey, taken);
        for (size_t i = 0; i < taken; i++) {
            steps[i] =
                (Step){ records[i].node, STEP_ARRIVAL, arrival_loss(fates, journey, &records[i]) };
        }
    }
    return taken;
}

void fates_take(Fates *fates, const Record *record)
{
    /* Each of these records begins with the message's number. */
    const uint32_t message = record->message.message;
    if (record->type == RECORD_MESSAGE) {
        Journey *made = g_new0(Journey, 1);
        made->fate = (Fate){ .message = record->message,
                             .origin = record->node,
                             .made_us = record->time_us };
        g_hash_table_insert(fates->journeys, key_of(message), made);
        return;
    }
    Journey *journey = find(fates, message);
    if (!journey) {
        return;
    }
    Step *step = add_steps(journey, 1);
    if (record->type == RECORD_FRAME) {
        *step = (Step){ record->node, STEP_SENT, LOSS_OUT_OF_RANGE };
        fates->is_last_hop[record->node] = record->frame.hop_limit == 0;
        journey->fate.frames++;
    } else if (record->type == RECORD_STOP) {
        *step = (Step){ record->node, STEP_STOP, record->stop.loss };
    } else {
        *step = (Step){ record->node, STEP_READ, LOSS_NONE };
        journey->fate.readers++;
        journey->fate.delay_us += record->time_us - journey->fate.made_us;
    }
}

void fates_take_position(Fates *fates, const Record *record)
{
    fates->places[record->node] = (MapPoint){ record->position.x_m, record->position.y_m };
}

static void visit_nodes(Fates *fates, const Journey *journey)
{
    uint32_t count = 0;
    for (size_t i = 0; i < journey->step_count; i++) {
        const Step step = journey->steps[i];
        Visit *visit = &fates->visits[step.node];
        /* No branch here or on the loss: neither can be predicted. */
        fates->visited[count] = step.node;
        count += !visit->is_listed;
        visit->is_listed = true;
        if (step.kind == STEP_ARRIVAL) {
            visit->has_copy |= step.loss == LOSS_NONE;
            visit->failed = step.loss;
        } else if (step.kind == STEP_READ) {
            visit->has_read = true;
        } else {
            visit->last = step.loss;
            visit->stop = visit->stop || step.kind == STEP_SENT ? visit->stop : step.loss;
        }
    }
    fates->visited_count = count;
}

/* Why the message went no further from this node; LOSS_NONE if the node tells nothing. */
static Loss dead_end(const Visit *visit)
{
    return visit->last || visit->has_copy ? visit->last : visit->failed;
}

static Loss why_unread(const Visit *visit)
{
    return visit->stop ? visit->stop : dead_end(visit);
}

/* The dead end nearest to `target`, at any other node. */
static Loss nearest_dead_end(const Fates *fates, uint32_t target, bool wants_readers, uint32_t *at)
{
    const MapPoint *nodes = fates->places;
    Loss nearest = LOSS_NONE;
    double nearest_m2 = INFINITY;
    for (uint32_t i = 0; i < fates->visited_count; i++) {
        const uint32_t node = fates->visited[i];
        const Visit *visit = &fates->visits[node];
        const Loss loss = wants_readers ? why_unread(visit) : dead_end(visit);
        const double east_m = nodes[node].x_m - nodes[target].x_m;
        const double north_m = nodes[node].y_m - nodes[target].y_m;
        const double distance_m2 = east_m * east_m + north_m * north_m;
        if (loss && node != target && distance_m2 <= nearest_m2) {
            nearest = loss;
            *at = node;
            nearest_m2 = distance_m2;
        }
    }
    return nearest;
}

static Loss direct_loss(const Fates *fates, Fate *fate)
{
    fate->lost_at = fate->message.to;
    const Loss own = why_unread(&fates->visits[fate->message.to]);
    return own ? own : nearest_dead_end(fates, fate->message.to, false, &fate->lost_at);
}

static Loss broadcast_loss(const Fates *fates, Fate *fate)
{
    fate->lost_at = fate->origin;
    const Loss nearest = nearest_dead_end(fates, fate->origin, true, &fate->lost_at);
    return nearest ? nearest : dead_end(&fates->visits[fate->origin]);
}

static void count_missed(const Fates *fates, Fate *fate)
{
    uint32_t unexplained = fates->scenario->node_count - 1 - fate->readers;
    for (uint32_t i = 0; i < fates->visited_count; i++) {
        const Visit *visit = &fates->visits[fates->visited[i]];
        if (!visit->has_read && fates->visited[i] != fate->origin && why_unread(visit)) {
            fate->missed[why_unread(visit)]++;
            unexplained--;
        }
    }
    const Loss loss = fate->frames ? LOSS_OUT_OF_RANGE : fates->visits[fate->origin].stop;
    fate->missed[loss] += unexplained;
}

Fate fates_end(Fates *fates, uint32_t message)
{
    const Journey *journey = find(fates, message);
    g_assert(journey);
    Fate fate = journey->fate;
    const bool is_broadcast = fate.message.to == RECORD_NO_NODE;
    if (!is_delivered(journey)) {
        visit_nodes(fates, journey);
        if (is_broadcast) {
            count_missed(fates, &fate);
        }
        if (!fate.frames) {
            fate.loss = fates->visits[fate.origin].stop;
            fate.lost_at = fate.origin;
        } else if (!fate.readers) {
            fate.loss = is_broadcast ? broadcast_loss(fates, &fate) : direct_loss(fates, &fate);
            g_assert(fate.loss != LOSS_NONE); /* Its sender either sent it or stopped it. */
        }
        for (uint32_t i = 0; i < fates->visited_count; i++) {
            fates->visits[fates->visited[i]] = (Visit){ 0 };
        }
    }
    fates->recent = NULL;
    g_hash_table_remove(fates->journeys, key_of(message));
    return fate;
}
