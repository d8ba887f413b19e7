#include "storage.h"

#include <string.h>

#include "../../messages/mix.h"
#include "clock.h"
#include "events.h"

#define STORAGE_VERSION 2
#define COPIES 2
#define FLASH_PAGE_BYTES 4096
#define SAVES_IN_A_ROW 8
/* Without a wall clock, only saved time counts towards the next day's invites after a reboot. */
#define CHECKPOINT_EVERY_MS (4 * HOUR_MS)
#define LONGEST_ABSENCE_S (30 * DAY_S)

_Static_assert(sizeof(Opponent) == 28, "the stored layout must be the same on every processor");
_Static_assert(sizeof(Saved) <= FLASH_PAGE_BYTES, "a save should erase one page");

static uint32_t checksum(const Saved *saved)
{
    uint32_t hash = sizeof *saved;

    for (size_t offset = sizeof saved->checksum; offset < sizeof *saved; offset += sizeof hash) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)saved + offset, sizeof word);
        hash = nara_mix(hash, word);
    }
    return hash;
}

/* A player's state outlives a spell as a game node or gateway. */
static uint8_t slot_of(const Nara *nara, uint32_t copy)
{
    return (uint8_t)(copy + (nara_is_player(nara) ? 0 : COPIES));
}

/* Returns the copy's sequence number, or 0 if it is not whole. */
static uint32_t read_copy(Nara *nara, uint32_t copy)
{
    uint8_t slot = slot_of(nara, copy);
    const NaraPlatform *platform = nara->platform;
    Saved *saved = &nara->saved;
    bool is_whole =
        platform->storage_read &&
        platform->storage_read(platform->context, slot, 0, saved, sizeof *saved) == sizeof *saved &&
        saved->version == STORAGE_VERSION && saved->checksum == checksum(saved) &&
        saved->opponent_count <= OPPONENTS_MAX;

    return is_whole ? saved->sequence : 0;
}

bool nara_storage_load(Nara *nara)
{
    Saved *saved = &nara->saved;
    uint32_t first = read_copy(nara, 0);
    uint32_t second = read_copy(nara, 1);

    nara_timer_start(nara, TIMER_STORAGE, CHECKPOINT_EVERY_MS);
    if (second <= first && read_copy(nara, 0) == 0) {
        memset(saved, 0, sizeof *saved);
        return false;
    }
    /* Time switched off counts only if a wall clock vouches for it. */
    uint32_t unix_time_s = nara_unix_time_s(nara);
    if (saved->unix_time_s != 0 && unix_time_s > saved->unix_time_s) {
        saved->clock_s += MIN(unix_time_s - saved->unix_time_s - 1, LONGEST_ABSENCE_S);
    }
    nara_emit_values(nara, EVENT_STATE_LOADED, 0, saved->sequence, 0);
    return true;
}

void nara_storage_save(Nara *nara)
{
    const NaraPlatform *platform = nara->platform;
    Saved *saved = &nara->saved;
    uint32_t every_ms = nara->settings[SETTING_SAVE_EVERY];

    if (!platform->storage_write) {
        nara_timer_stop(nara, TIMER_STORAGE);
        return;
    }
    saved->version = STORAGE_VERSION;
    saved->sequence++;
    saved->unix_time_s = nara_unix_time_s(nara);
    saved->checksum = checksum(saved);
    if (!platform->storage_write(platform->context, slot_of(nara, saved->sequence % COPIES), 0,
                                 saved, sizeof *saved)) {
        saved->sequence--; /* The next try must spare the good copy too. */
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
