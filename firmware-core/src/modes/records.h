/* Players' points on their way to the central database and back. A record is the points from
 * games in one life, which lasts from one loss of state to the next. The database keeps the
 * greatest for each life, so order and repeats change nothing, and answers with the sum of the
 * player's other lives: what a wiped player has to recover. */
#ifndef NARA_RECORDS_H
#define NARA_RECORDS_H

#include "../wire/wire.h"

/* records.c: the gateway's side. */
void nara_records_hold(Nara *nara, const NaraPacket *packet, const nara_Play *record);
void nara_records_upload(Nara *nara);
void nara_records_confirm(Nara *nara, const nara_Play *answer);

/* reporter.c: the player's. */
void nara_reporter_on_timer(Nara *nara);
void nara_reporter_hear_gateway(Nara *nara, const NaraPacket *packet, const nara_Play *play);
void nara_reporter_hear_answer(Nara *nara, const NaraPacket *packet, const nara_Play *play);

#endif
