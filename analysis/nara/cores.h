/* The different game cores of a scenario. A record's message or event index is into its node's. */
#ifndef ANALYSIS_NARA_CORES_H
#define ANALYSIS_NARA_CORES_H

#include "inputs/scenario/scenario.h"

/* Messages and events are numbered in a byte. */
#define CORE_NAMES_MAX (UINT8_MAX + 1)

typedef struct {
    uint32_t count;
    const NaraCore **tables;
    uint32_t *of_node; /* Indexes into `tables`. */
} Cores;

Cores *cores_new(const Scenario *scenario);
void cores_free(Cores *cores);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cores, cores_free)

/* Each adds the names that `names` lacks, so cores that share one count together under it. */
void cores_add_message_names(const Cores *cores, GPtrArray *names);
void cores_add_event_names(const Cores *cores, GPtrArray *names);

/* The name of a game message that `origin` made. */
const char *core_message_name(const Scenario *scenario, uint32_t origin, uint8_t game_message);

#endif
