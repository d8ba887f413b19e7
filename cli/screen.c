#include "analysis/screen.h"
#include "cli/replay_options.h"
#include "experiments/files.h"
#include "experiments/replay.h"

#include <stdio.h>

typedef GBytes *Draw(const uint8_t frame[NARA_SCREEN_BYTES]);

typedef struct {
    uint32_t node;
    int64_t at_us;
    bool is_on;
    bool has_drawn;
    uint8_t frame[NARA_SCREEN_BYTES];
} Snapshot;

static void on_screen(void *context, uint32_t node, int64_t time_us,
                      const uint8_t frame[NARA_SCREEN_BYTES])
{
    Snapshot *snapshot = context;
    if (node == snapshot->node && time_us <= snapshot->at_us) {
        memcpy(snapshot->frame, frame, NARA_SCREEN_BYTES);
        snapshot->has_drawn = true;
    }
}

static void on_records(void *context, const Record *records, size_t count)
{
    Snapshot *snapshot = context;
    for (const Record *record = records; record < records + count; record++) {
        if (record->type == RECORD_END) {
            snapshot->node = RECORD_NO_NODE;
        } else if (record->type == RECORD_STATE && record->node == snapshot->node &&
                   record->time_us <= snapshot->at_us && record->state.state < STATE_WIPED) {
            snapshot->is_on = record->state.state == STATE_ON;
        }
    }
}

static bool choose_node(const Scenario *scenario, const char *name, Snapshot *snapshot,
                        GError **error)
{
    const ScenarioNode *node = option_find_core(scenario, name, error);
    if (node) {
        snapshot->node = node - scenario->nodes;
        snapshot->is_on = node->group->starts_on;
    }
    return node != NULL;
}

static Draw *choose_format(const char *out, GError **error)
{
    if (!out) {
        return picture_to_text;
    }
    g_autofree char *lower = g_ascii_strdown(out, -1);
    if (g_str_has_suffix(lower, ".png")) {
        return picture_to_png;
    }
    if (g_str_has_suffix(lower, ".svg")) {
        return picture_to_svg;
    }
    bad_input(error, "--out is \"%s\"; expected a name that ends in .png or .svg", out);
    return NULL;
}

static bool screen(const Command *command, char ***words, GError **error)
{
    g_autofree char *name = NULL;
    g_autofree char *at = NULL;
    g_autofree char *out = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("node", &name, "NAME", "Whose screen"),
        OPTION_TEXT("at", &at, "TIME", "How far into the run, such as 90m (default: its end)"),
        OPTION_TEXT("out", &out, "FILE", "Write a .png or .svg file instead"),
        { 0 },
    };
    if (!command_parse(command, options, NULL, 1, words, error)) {
        return false;
    }
    if (!(*words)[0] || !name) {
        return bad_input(error, "name a run folder and a node: narasim screen DIR --node NAME");
    }
    Draw *draw = choose_format(out, error);
    g_autoptr(Replay) replay = draw ? replay_open((*words)[0], error) : NULL;
    Snapshot snapshot = { .at_us = replay ? replay->scenario->duration_us : 0 };
    const RunOptions watch = { .sink = on_records, .on_screen = on_screen, .context = &snapshot };
    if (!replay || !choose_node(replay->scenario, name, &snapshot, error) ||
        !option_read_time(replay->scenario, "--at", at, &snapshot.at_us, error) ||
        !replay_run(replay, &watch, sizeof snapshot, error)) {
        return false;
    }
    if (!snapshot.is_on || !snapshot.has_drawn) {
        return bad_input(error, "%s %s at that time; try another --at", name,
                         snapshot.is_on ? "has drawn nothing yet" : "is off");
    }
    g_autoptr(GBytes) picture = draw(snapshot.frame);
    size_t size = 0;
    const void *bytes = g_bytes_get_data(picture, &size);
    if (out) {
        return file_write(out, bytes, size, error);
    }
    fwrite(bytes, 1, size, stdout);
    return true;
}

const Command screen_command = { "screen", "DIR", "Show a node's screen at a moment of a run.",
                                 screen };
