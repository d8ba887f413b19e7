/* The callbacks of a node on the fake mesh. They log what the core does. */
#ifndef TESTS_FIRMWARE_CORE_FAKE_PLATFORM_H
#define TESTS_FIRMWARE_CORE_FAKE_PLATFORM_H

#include "tests/firmware-core/fake_mesh.h"

/* It has no backhaul. */
NaraPlatform fake_platform(FakeNode *node, uint32_t number);
/* fake_mesh.c: puts what a node sent on its way. */
void fake_transmit(FakeNode *node, const Entry *sent);

#endif
