/* `expect` and `waive`. Whether a metric or an invariant exists is for the layer that has them. */
#ifndef INPUTS_LOAD_EXPECT_H
#define INPUTS_LOAD_EXPECT_H

#include "inputs/load/common/loader.h"

bool expect_read(Loader *loader, GError **error);

#endif
