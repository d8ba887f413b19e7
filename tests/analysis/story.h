/* Hand-made record streams. The nodes stand in a row: node 0 is n-1, 1 km from n-2, and so on. */
#ifndef TESTS_ANALYSIS_STORY_H
#define TESTS_ANALYSIS_STORY_H

#include "analysis/measurement/analysis.h"
#include "models/units.h"

#include <criterion/criterion.h>
#include <math.h>

#define EVERYONE RECORD_NO_NODE

typedef struct {
    Scenario *scenario;
    Analysis *analysis;
    Measurement *measurement;
    char *folder;
    int64_t now_us;
    MessageRecord message; /* The latest, which the calls below concern. */
    uint32_t origin;
    bool has_ended;
    uint8_t hops_left; /* Of the frames that it sends; at first 3. */
    uint32_t sender;   /* Of the latest frame. */
} Story;

/* Four hours in steps of one. */
Story *story_new(uint32_t node_count);
void story_free(Story *story);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Story, story_free)

void story_add(Story *story, uint32_t node, RecordType type, Record record);
/* Until then it has no links. `hearers` has a bit for each node. */
void story_links(Story *story, uint32_t node, uint64_t hearers, bool relays);
/* Each node relays, and hears those next to it. */
void story_chain(Story *story);
void story_message(Story *story, uint32_t from, uint32_t to, TrafficKind kind, TrafficKind cause);
void story_text(Story *story, uint32_t from, uint32_t to);
/* A frame of half a second. */
void story_send(Story *story, uint32_t node);
void story_arrive(Story *story, uint32_t node, Loss loss);
void story_read(Story *story, uint32_t node);
void story_stop(Story *story, uint32_t node, Loss loss);
void story_settle(Story *story);
/* `values` are in the order of the default core's table. */
void story_event(Story *story, uint32_t node, const char *name, GameEventRecord event);
/* A sample of the hour that ends now, and that hour's three blocks, all alike. */
void story_sample(Story *story, uint32_t node, double on_h, double percent, double current_ma);
void story_end(Story *story);

/* These end the story. */
Measurement *story_finish(Story *story);
char *story_table(Story *story, const char *name);

#define assert_metric(story, name, expected)                                                       \
    cr_assert_float_eq(story_metric(story, name), expected, 1e-4, "%s is %g", name,                \
                       story_metric(story, name))
double story_metric(Story *story, const char *name);

#endif
