/* The reference page of a scenario's keys, docs/settings.md. */
#ifndef SIM_SCENARIO_REFERENCE_H
#define SIM_SCENARIO_REFERENCE_H

char *reference_markdown(void);

#endif
