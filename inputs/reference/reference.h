/* The reference page of a scenario's keys, docs/settings.md. */
#ifndef INPUTS_REFERENCE_REFERENCE_H
#define INPUTS_REFERENCE_REFERENCE_H

char *reference_markdown(void);

#endif
