/* `narasim --complete LINE`, which the scripts in packaging/completions/ call. */
#ifndef CLI_COMPLETION_H
#define CLI_COMPLETION_H

/* What may finish the last word of a command line. The first line of the result says whether the
 * shell should add "files", "folders" or "nothing" of its own, and after a tab has that word. Each
 * other line is a whole word, a tab and its meaning. A word that ends in . or = is to be continued.
 *
 * No scenario is loaded, since that would run the `core` that it names. */
char *completion_for(const char *line);

#endif
