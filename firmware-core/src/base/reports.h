/* What the core tells the node's own client: each a Report of nara.proto. None goes on the air. */
#ifndef NARA_REPORTS_H
#define NARA_REPORTS_H

#include "nara.pb.h"
#include "state.h"

void nara_report_state(Nara *nara, const nara_State *state);
void nara_report_settings(Nara *nara);
void nara_report_picture(Nara *nara, bool wakes);
void nara_report_event(Nara *nara, const char *name, const NaraEvent *event);

/* These two also serve the platform's callbacks for them. */
void nara_report_prompt(Nara *nara, uint8_t puzzle_id, uint32_t open_for_s);
void nara_report_backhaul(Nara *nara, const uint8_t *bytes, size_t count);

#endif
