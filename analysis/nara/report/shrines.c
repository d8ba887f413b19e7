#include "analysis/nara/report/shrines.h"

#include "analysis/figures/statistics.h"
#include "analysis/formats/values.h"
#include "analysis/nara/puzzle/picture.h"

#define PICTURES_MAX 30 /* Of about 25 kB each. */

typedef struct {
    uint32_t node;
    uint32_t player;
    int64_t time_us;
    NaraRecord shot;
} Entry;

struct Shrines {
    const Scenario *scenario;
    GArray *entries; /* Of Entry: one for each game node and puzzle. */
};

Shrines *shrines_new(const Scenario *scenario)
{
    Shrines *shrines = g_new(Shrines, 1);
    shrines->scenario = scenario;
    shrines->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    return shrines;
}

void shrines_free(Shrines *shrines)
{
    g_array_unref(shrines->entries);
    g_free(shrines);
}

void shrines_take_event(Shrines *shrines, const Record *record, const NaraEventInfo *info)
{
    const GameEventRecord *event = &record->game_event;
    if (!event_is(info, "shrine_entry") || event->peer == RECORD_NO_NODE) {
        return;
    }
    const Entry entry = {
        .node = record->node,
        .player = event->peer,
        .time_us = record->time_us,
        .shot = event_shot(shrines->scenario, event, info),
    };
    for (guint i = 0; i < shrines->entries->len; i++) {
        Entry *held = &g_array_index(shrines->entries, Entry, i);
        if (held->node == entry.node && held->shot.move.puzzle_id == entry.shot.move.puzzle_id) {
            *held = nara_shrine_compare(&entry.shot, &held->shot) < 0 ? entry : *held;
            return;
        }
    }
    g_array_append_val(shrines->entries, entry);
}

static int by_score(const void *left, const void *right)
{
    const uint32_t a = ((const Entry *)left)->shot.score;
    const uint32_t b = ((const Entry *)right)->shot.score;
    return (a < b) - (a > b);
}

/* Another core may have other physics, so a shot is drawn only if ours gives it the same score. */
static void add_pictures(json_t *json, const NaraRecord *shot)
{
    g_autofree Trajectory *trajectory = trajectory_new(shot->move);
    for (NaraRule rule = NARA_RULE_BALLS; trajectory && rule <= NARA_RULE_TOUCHES; rule++) {
        if (nara_server_score(&trajectory->shot, rule) == shot->score) {
            json_object_set_new(json, "still", value_taking_text(puzzle_picture(trajectory, rule)));
            json_object_set_new(json, "moving",
                                value_taking_text(puzzle_animation(trajectory, rule)));
            return;
        }
    }
}

json_t *shrines_finish(Shrines *shrines, json_t *sampled)
{
    json_t *list = json_array();
    g_array_sort(shrines->entries, by_score);
    for (guint i = 0; i < shrines->entries->len; i++) {
        const Entry *entry = &g_array_index(shrines->entries, Entry, i);
        const NaraRecord *shot = &entry->shot;
        json_t *json = json_pack(
            "{si si si sI so si si}", "node", entry->node, "player", entry->player, "puzzle",
            shot->move.puzzle_id, "score", (json_int_t)shot->score, "time_s",
            value_rounded(seconds(entry->time_us), 0), "vx", shot->move.vx, "vy", shot->move.vy);
        if (i < PICTURES_MAX) {
            add_pictures(json, shot);
        }
        json_array_append_new(list, json);
    }
    if (shrines->entries->len > PICTURES_MAX) {
        value_add_sentence(sampled, "The %d best of the Shrines' %u shots are drawn.", PICTURES_MAX,
                           shrines->entries->len);
    }
    return list;
}
