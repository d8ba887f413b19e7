/* Gathers what a report shows beyond the summary. Its memory does not grow with the duration:
 * whatever would is sampled, and the result says how. docs/report.md has the limits. */
#ifndef ANALYSIS_DETAILS_DETAILS_H
#define ANALYSIS_DETAILS_DETAILS_H

#include "analysis/counters/devices.h"
#include "analysis/counters/fates.h"
#include "analysis/nara/play.h"

typedef struct Details Details;

/* It reads from the counters, which must outlive it and take each record first. Of a twin it
 * keeps only what is set beside the run. */
Details *details_new(const Devices *devices, const Play *play, bool is_twin);
void details_free(Details *details);

/* One record, or the arrivals of one message. */
void details_take(Details *details, const Record *records, size_t count);
void details_take_fate(Details *details, const Fate *fate);
void details_take_battle(Details *details, const Battle *battle);

typedef struct {
    json_t *figures; /* What the report's tables and sentences are made from. */
    /* What only the page reads, as the text of an object's members; NULL for a twin. It is
     * megabytes, and is written once and never parsed. */
    char *bulk;
} ReportParts;

ReportParts details_finish(Details *details);
void report_parts_clear(ReportParts *parts);

#endif
