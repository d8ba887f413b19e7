/* Players' points on their way to the central database and back. A record is the points from
 * games in one life, which lasts from one loss of state to the next. The database keeps the
 * greatest for each life, so order and repeats change nothing, and answers with the sum of the
 * player's other lives: what a wiped player has to recover. This is the gateway's side. */
#ifndef NARA_RECORDS_H
#define NARA_RECORDS_H

#include "../wire.h"

void nara_records_upload(Nara *nara);
void nara_records_confirm(Nara *nara, const nara_Play *answer);

#endif
