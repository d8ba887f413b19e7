/* How the tables of settings nest in a scenario, for the JSON Schema and for completion. */
#ifndef INPUTS_REFERENCE_OUTLINE_H
#define INPUTS_REFERENCE_OUTLINE_H

#include "inputs/settings/setting.h"

/* What a SETTING_OTHER may hold. Some take several of these. */
typedef enum {
    FORM_TEXT = 1 << 0,
    FORM_TEXTS = 1 << 1,
    FORM_PATH = 1 << 2,
    FORM_BOARD = 1 << 3,
    FORM_PLACE = 1 << 4,
    FORM_CORNERS = 1 << 5,
    FORM_AREA = 1 << 6,
    FORM_SECTION = 1 << 7,
    FORM_SECTIONS = 1 << 8, /* A list of them. */
    FORM_NAMED_SECTIONS = 1 << 9,
    FORM_CONDITIONS = 1 << 10,
    FORM_INVARIANTS = 1 << 11,
    FORM_DOTTED_KEYS = 1 << 12,
    FORM_ANYTHING = 1 << 13,
} Form;

typedef struct {
    const char *name;
    GPtrArray *keys; /* Of OutlineKey. */
    char **required;
} OutlineSection;

typedef struct {
    const Setting *row;
    unsigned forms;                /* 0 if the row has a type, or if outline.c does not know it. */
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
