/* Turns one run's stream of records into a summary and tables. It keeps no records. */
#ifndef ANALYSIS_MEASUREMENT_ANALYSIS_H
#define ANALYSIS_MEASUREMENT_ANALYSIS_H

#include "analysis/counters/blocks.h"
#include "analysis/details/details.h"
#include "analysis/metrics/summary.h"
#include "sim/records/record.h"

typedef struct {
    Summary *summary;
    Blocks *blocks;
    ReportParts parts; /* Empty unless there was a folder. */
} Measurement;

void measurement_free(Measurement *measurement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Measurement, measurement_free)

/* For passing one between processes of the same build. */
GBytes *measurement_to_bytes(const Measurement *measurement);
Measurement *measurement_from_bytes(GBytes *bytes);

typedef struct {
    bool game_off;
    const char *folder; /* For the tables, or NULL for none. */
    bool frames;        /* Also write frames.csv there. */
} AnalysisOptions;

typedef struct Analysis Analysis;

/* The scenario must outlive it. */
Analysis *analysis_new(const Scenario *scenario, const AnalysisOptions *options, GError **error);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

void analysis_take(Analysis *analysis, const Record *records, size_t count);
/* Once, after the last record. Fails if a table could not be written, or if the figures do not add
 * up. */
Measurement *analysis_finish(Analysis *analysis, uint64_t digest, GError **error);

/* A digest as `trace.digest` spells it. */
char *digest_to_text(uint64_t digest);

#endif
