/* Nobody knows how well a real mesh's nodes hear each other until that is measured. */
#ifndef EXPERIMENTS_TRIAL_BRACKET_H
#define EXPERIMENTS_TRIAL_BRACKET_H

#include "experiments/trial/trial.h"

bool bracket_is_wanted(const Trial *trial);
/* What progress calls the run in this scenario's environment, after `done` others. */
char *bracket_activity(const Scenario *scenario, size_t done);
/* Repeats the trial in a hopeful and a gloomy environment, and adds their figures to its summary.
 */
bool bracket_add(const Trial *trial, Summary *summary, GError **error);

#endif
