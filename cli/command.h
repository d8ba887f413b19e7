/* What the commands share. main.c lists them. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "sim/error.h"
#include "sim/scenario/scenario.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Command Command;
struct Command {
    const char *name;
    const char *arguments; /* For --help. */
    const char *summary;
    /* `words` begins with the command's name. Returns false without an error for exit status 1. */
    bool (*run)(const Command *command, char ***words, GError **error);
};

extern const Command airtime_command;
extern const Command battle_command;
extern const Command check_command;
extern const Command compare_command;
extern const Command diff_command;
extern const Command hunt_command;
extern const Command init_command;
extern const Command puzzle_command;
extern const Command report_command;
extern const Command run_command;
extern const Command screen_command;
extern const Command sweep_command;
extern const Command trace_command;

/* An option that takes its value byte for byte, whatever the locale. */
#define OPTION_TEXT(name, target, placeholder, help)                                               \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder                               \
    }
#define OPTION_TEXTS(name, target, placeholder, help)                                              \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder                         \
    }
#define OPTION_FLAG(name, target, help)                                                            \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                          \
    }

/* Leaves in `words` only the arguments, of which there may be `most`. `more` may be NULL. */
bool command_parse(const Command *command, const GOptionEntry *options, const GOptionEntry *more,
                   guint most, char ***words, GError **error);

/* Sets a bad-input error, and returns false. */
bool bad_input(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Leaves `value` as it is if `text` is NULL. */
bool option_read_count(const char *option, const char *text, unsigned min, unsigned max,
                       unsigned *value, GError **error);

/* The node of that name, which must run a core. */
const ScenarioNode *option_find_core(const Scenario *scenario, const char *name, GError **error);

/* To standard output, with control characters escaped. */
void print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Also frees the object. */
void print_json(json_t *object);

#endif
