/* The report's sheet of how many invites became battles. */
#ifndef ANALYSIS_NARA_REPORT_FUNNEL_H
#define ANALYSIS_NARA_REPORT_FUNNEL_H

#include "analysis/figures/figures.h"

void funnel_add(json_t *data, const Summary *summary);

#endif
