#include "records.h"

#include "clock.h"
#include "governor.h"
#include "numbers.h"
#include "recovery.h"

#define SPREAD_MS (30 * MINUTE_MS)
/* The rest between two records doubles from an hour this many times. */
#define REST_DOUBLINGS 3
#define UPLOADS_MAX 16

void nara_records_hear_gateway(Nara *nara, uint8_t hop_limit)
{
    if (nara->saved.clock_s >= nara->reporter.rests_until_s) {
        nara->reporter.hop_limit = hop_limit;
        nara_timer_hasten(nara, TIMER_RECORD,
                          nara_random_below(nara, SPREAD_MS + nara_governor_spread_ms(nara)));
    }
}

void nara_records_on_timer(Nara *nara)
{
    Reporter *reporter = &nara->reporter;
    const Saved *saved = &nara->saved;
    const nara_Play record = { .type = nara_Type_SYNC_RECORD,
                               .id = saved->life,
                               .points = saved->game_points,
                               .recovered = saved->recovered_points };
    bool may_recover = nara_recovery_is_open(nara) && reporter->sent < REST_DOUBLINGS;

    if ((may_recover || saved->game_points != reporter->points) &&
        nara_broadcast(nara, reporter->hop_limit, &record, SPEND_TO_ANSWER)) {
        reporter->sent = may_recover ? reporter->sent + 1 : REST_DOUBLINGS;
        reporter->rests_until_s = saved->clock_s + (HOUR_S << reporter->sent);
        reporter->points = saved->game_points;
    }
}

/* The end of the list if there is none. */
static WaitingRecord *find(Kept *kept, uint32_t player, uint32_t life)
{
    WaitingRecord *record = kept->waiting;

    while (record < kept->waiting + kept->waiting_count &&
           (record->player != player || record->life != life)) {
        record++;
    }
    return record;
}

void nara_records_hold(Nara *nara, uint32_t player, uint8_t hop_limit, const nara_Play *record)
{
    Kept *kept = &nara->saved.kept;
    WaitingRecord *place = find(kept, player, record->id);

    if (place == kept->waiting + WAITING_RECORDS_MAX) {
        return;
    }
    bool is_new = place == kept->waiting + kept->waiting_count;
    if (is_new || record->points >= place->points) {
        kept->waiting_count += is_new;
        *place =
            (WaitingRecord){ player, record->id, record->points, record->recovered, hop_limit };
    }
}

void nara_records_upload(Nara *nara)
{
    const Kept *kept = &nara->saved.kept;

    for (uint32_t i = 0; i < MIN(kept->waiting_count, UPLOADS_MAX); i++) {
        const WaitingRecord *record = &kept->waiting[i];
        nara_publish(nara, &(nara_Play){ .type = nara_Type_SYNC_RECORD,
                                         .id = record->life,
                                         .entries_count = 1,
                                         .entries = { { .player = record->player } },
                                         .points = record->points });
    }
}

/* The answer goes on the air only if it is news to the player. */
void nara_records_confirm(Nara *nara, const nara_Play *answer)
{
    Kept *kept = &nara->saved.kept;
    WaitingRecord *record = find(kept, answer->entries[0].player, answer->id);

    if (record == kept->waiting + kept->waiting_count || answer->points < record->points) {
        return;
    }
    if (answer->recovered > record->recovered) {
        nara_broadcast(nara, (uint8_t)record->hop_limit, answer, SPEND_TO_ANSWER);
    }
    *record = kept->waiting[--kept->waiting_count];
}
