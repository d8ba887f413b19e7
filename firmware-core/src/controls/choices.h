/* The owner's choices: which are allowed, and how they are stored. Only settings that the owner
 * changed are kept, and by name, so that another version's table and defaults can take over. */
#ifndef NARA_CHOICES_H
#define NARA_CHOICES_H

#include "../base/state.h"
#include "nara.pb.h"

/* The index of that setting, or SETTING_COUNT. */
int nara_choices_find(const char *name);
nara_Refusal nara_choices_judge(const Nara *nara, int index, uint32_t value);
/* For a value that was not refused. */
void nara_choices_set(Nara *nara, int index, uint32_t value);

/* Leaves out stored settings that this build would refuse. */
void nara_choices_load(Nara *nara);
void nara_choices_save(Nara *nara);

#endif
