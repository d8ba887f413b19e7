/* The scenarios that come with the program. A name, such as `town`, stands for one. */
#ifndef CLI_COMMON_EXAMPLES_H
#define CLI_COMMON_EXAMPLES_H

#include <glib.h>

typedef struct {
    char *name;
    char *path;
} Example;

/* Of Example: by name, and those in folders last. */
GPtrArray *examples_list(void);
/* The first sentence of the comment that opens it. */
char *example_describe(const Example *example);

/* The path of the scenario that an argument names: its own, or an example's. */
char *examples_resolve(const char *argument, GError **error);

#endif
