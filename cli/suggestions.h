/* The words that completion offers, and the keys, values and metrics among them. */
#ifndef CLI_SUGGESTIONS_H
#define CLI_SUGGESTIONS_H

#include "cli/options/command.h"
#include "inputs/yaml/value.h"

typedef struct {
    const char *word; /* As typed so far. */
    const char *rest; /* Its end, which is being completed. */
    Names paths;      /* NAMES_FILE or NAMES_FOLDER, if the shell is to add those. */
    GString *lines;
} Suggestions;

/* Offers `text` and then `ending`, if `rest` begins that. `meaning` may be NULL. */
void suggest(Suggestions *suggestions, const char *text, const char *ending, const char *meaning);
void suggest_each(Suggestions *suggestions, const GPtrArray *words);

/* KEY=VALUE, of the kind that `names` says. `tree` is the scenario's YAML, or NULL. */
void suggest_assignment(Suggestions *suggestions, Names names, const Value *tree);
/* Those that --gate takes. */
void suggest_gates(Suggestions *suggestions);

/* The metrics that are numbers, in a scenario with the built-in core. */
GPtrArray *usual_metric_names(void);
/* A setting's help without the manual's links and backticks. */
char *plain_help(const char *markdown);

#endif
