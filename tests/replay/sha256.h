/* Stands in for the SHA-256 of a device's firmware: a whole digest at a time, with no shortcuts. */
#ifndef TESTS_REPLAY_SHA256_H
#define TESTS_REPLAY_SHA256_H

#include "firmware-core/ports/plain_search.h"

NaraSha256 sha256_digest;

#endif
