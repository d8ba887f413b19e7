/* One row describes a setting. Parsing, range checks, defaults, messages, the resolved scenario
 * and the reference page all walk the rows. */
#ifndef INPUTS_SETTINGS_SETTING_H
#define INPUTS_SETTINGS_SETTING_H

#include "inputs/yaml/value.h"
#include "models/mesh/firmware.h"

typedef enum {
    SETTING_OTHER, /* Read by code of its own; the row only names and documents it. */
    SETTING_FLAG,
    SETTING_NUMBER, /* Whole if its field is. The unit that ends its key may follow it. */
    SETTING_LENGTH,
    SETTING_DURATION, /* Microseconds in an int64_t, or milliseconds in a uint32_t. */
    SETTING_CHOICE,   /* An index into `choices`. */
    SETTING_ITEM,     /* A pointer to one of `item`, or its index in a uint32_t. */
    SETTING_NAME,
    SETTING_SEED,
} SettingType;

typedef enum { FIELD_BOOL, FIELD_UINT32, FIELD_INT64, FIELD_DOUBLE, FIELD_OTHER } FieldType;

/* clang-format off */
#define FIELD(Struct, member)                                                                      \
    .offset = offsetof(Struct, member),                                                            \
    .field = _Generic(((Struct *)0)->member, bool: FIELD_BOOL, uint32_t: FIELD_UINT32,             \
                      int64_t: FIELD_INT64, double: FIELD_DOUBLE, default: FIELD_OTHER)
/* clang-format on */

/* A word that is accepted in place of a value. For a name, it stands for NULL. */
typedef struct {
    const char *word;
    double value;
} SettingWord;

typedef struct {
    const char *key;
    SettingType type;
    const char *default_text; /* Passes through the same checks as a user's value. May be NULL. */
    size_t offset;
    FieldType field;
    bool is_in_node_files; /* A node file may give it. */
    double min;
    double max;
    SettingWord words[2];
    const char *const *choices; /* Ends with NULL. */
    /* A struct that starts with its name, or NULL past the last one. */
    const void *(*item)(const MeshFirmware *firmware, size_t index);
    const char *form; /* SETTING_OTHER: what it takes. */
    const char *help;
} Setting;

/* A table of settings ends with a row that has no key. A list of tables ends with NULL. */
#define TABLES(...) ((const Setting *const[]){ __VA_ARGS__, NULL })

const Setting *setting_find(const Setting *table, const char *key);
/* Its choices in their order, and then its words. */
GPtrArray *setting_words(const Setting *setting, const MeshFirmware *firmware);
/* What it takes: "a whole number from 0 to 7". */
char *setting_describe(const Setting *setting, const MeshFirmware *firmware);
/* The text of its field in `source`, for flags, numbers, lengths, durations and choices. */
char *setting_format(const Setting *setting, const void *source);

/* Stores `value` in its field of `target`, and respells it in the standard way. */
bool setting_read(const Setting *setting, Value *value, const MeshFirmware *firmware, void *target,
                  GError **error);
/* The same for each member of `map`, which may be NULL, that has a row in `table`. */
bool settings_read(const Setting *table, const Value *map, const MeshFirmware *firmware,
                   void *target, GError **error);
/* Adds to `map` the default of each setting that it does not state. */
void settings_add_defaults(const Setting *table, Value *map);

#endif
