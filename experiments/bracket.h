/* Nobody knows how well a real mesh's nodes hear each other until that is measured. */
#ifndef EXPERIMENTS_BRACKET_H
#define EXPERIMENTS_BRACKET_H

#include "experiments/trial.h"

/* If the scenario asks for it, repeats the trial in a hopeful and a gloomy environment, and adds
 * their figures to its summary. */
bool bracket_add(const Trial *trial, Summary *summary, GError **error);

#endif
