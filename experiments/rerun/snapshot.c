#include "experiments/rerun/snapshot.h"

static bool is_seen(const Snapshot *snapshot, uint32_t node, int64_t time_us)
{
    return !snapshot->has_ended && node == snapshot->node && time_us <= snapshot->at_us;
}

static void on_records(void *context, const Record *records, size_t count)
{
    Snapshot *snapshot = context;
    for (const Record *record = records; record < records + count; record++) {
        snapshot->has_ended |= record->type == RECORD_END;
        if (record->type == RECORD_SCREEN && is_seen(snapshot, record->node, record->time_us)) {
            memcpy(snapshot->frame, record->screen.pixels, NARA_SCREEN_BYTES);
            snapshot->has_drawn = true;
        }
        if (record->type == RECORD_STATE && is_seen(snapshot, record->node, record->time_us) &&
            record->state.state < STATE_WIPED) {
            snapshot->is_on = record->state.state == STATE_ON;
        }
    }
}

bool snapshot_take(const Rerun *rerun, Snapshot *snapshot, GError **error)
{
    const RunOptions watch = { .sink = on_records, .context = snapshot };
    snapshot->is_on = rerun->scenario->nodes[snapshot->node].group->starts_on;
    return rerun_run(rerun, &watch, sizeof *snapshot, error);
}
