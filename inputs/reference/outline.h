/* Each section of a scenario as one list of keys, for the JSON Schema and for completion. */
#ifndef INPUTS_REFERENCE_OUTLINE_H
#define INPUTS_REFERENCE_OUTLINE_H

#include "inputs/settings/setting.h"

typedef struct {
    const Section *source;
    GPtrArray *keys; /* Of OutlineKey. */
} OutlineSection;

typedef struct {
    const Setting *row;
    const OutlineSection *section; /* For the three forms that hold sections. */
    GPtrArray *words;              /* The choices in their order, and then words such as `auto`. */
} OutlineKey;

typedef struct {
    GPtrArray *sections; /* The top level is the first. `nara` is the built-in core's. */
    Arena *arena;
} Outline;

Outline *outline_new(void);
void outline_free(Outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

/* NULL if the section, which may be NULL itself, has no such key. */
const OutlineKey *outline_find(const OutlineSection *section, const char *key);

#endif
