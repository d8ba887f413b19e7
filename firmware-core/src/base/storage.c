#include "storage.h"

#include <string.h>

#include "clock.h"
#include "copies.h"
#include "events.h"

#define STORAGE_VERSION 2
#define FLASH_PAGE_BYTES 4096
#define SAVES_IN_A_ROW 8
/* Without a wall clock, only saved time counts towards the next day's invites after a reboot. */
#define CHECKPOINT_EVERY_MS (4 * HOUR_MS)
#define LONGEST_ABSENCE_S (30 * DAY_S)

_Static_assert(sizeof(Opponent) == 28, "the stored layout must be the same on every processor");
_Static_assert(sizeof(Saved) <= FLASH_PAGE_BYTES, "a save should erase one page");

/* A player's state outlives a spell as a game node or gateway. */
static Copies copies_of(Nara *nara)
{
    return (Copies){ .first_slot = nara_is_player(nara) ? SLOT_PLAYER : SLOT_KEEPER,
                     .version = STORAGE_VERSION,
                     .record = &nara->saved.seal,
                     .record_bytes = sizeof nara->saved };
}

void nara_storage_load(Nara *nara)
{
    Saved *saved = &nara->saved;
    const Copies copies = copies_of(nara);

    nara->has_begun =
        nara_copies_read(nara->platform, &copies) && saved->opponent_count <= OPPONENTS_MAX;
    if (!nara->has_begun) {
        memset(saved, 0, sizeof *saved);
        return;
    }
    /* Time switched off counts only if a wall clock vouches for it. */
    uint32_t unix_time_s = nara_unix_time_s(nara);
    if (saved->unix_time_s != 0 && unix_time_s > saved->unix_time_s) {
        saved->clock_s += MIN(unix_time_s - saved->unix_time_s - 1, LONGEST_ABSENCE_S);
    }
}

void nara_storage_boot(Nara *nara)
{
    nara_timer_start(nara, TIMER_STORAGE, CHECKPOINT_EVERY_MS);
    if (nara->has_begun) {
        nara_emit_values(nara, EVENT_STATE_LOADED, 0, nara->saved.seal.sequence, 0);
    }
}

void nara_storage_save(Nara *nara)
{
    const NaraPlatform *platform = nara->platform;
    const Copies copies = copies_of(nara);
    uint32_t every_ms = nara->settings[SETTING_SAVE_EVERY];

    if (!platform->storage_write) {
        nara_timer_stop(nara, TIMER_STORAGE);
        return;
    }
    nara->saved.unix_time_s = nara_unix_time_s(nara);
    if (!nara_copies_write(platform, &copies)) {
        nara_emit_about(nara, EVENT_SAVE_FAILED, 0);
    }
    uint64_t rested_at_ms = MAX(nara->storage.rested_at_ms, nara->uptime_ms) + every_ms;
    nara->storage.rested_at_ms = MIN(rested_at_ms, nara->uptime_ms + SAVES_IN_A_ROW * every_ms);
    nara_timer_start(nara, TIMER_STORAGE, CHECKPOINT_EVERY_MS);
}

void nara_storage_save_soon(Nara *nara)
{
    uint64_t allowed_ms =
        nara->uptime_ms + (SAVES_IN_A_ROW - 1) * nara->settings[SETTING_SAVE_EVERY];
    uint64_t rested_at_ms = MAX(nara->storage.rested_at_ms, allowed_ms);

    nara_timer_hasten(nara, TIMER_STORAGE, (uint32_t)(rested_at_ms - allowed_ms));
}
