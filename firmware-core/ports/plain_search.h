/* The core's search callback for a device: one digest at a time, through the SHA-256 that the
 * firmware already has. Freestanding, like the core. */
#ifndef NARA_PORTS_PLAIN_SEARCH_H
#define NARA_PORTS_PLAIN_SEARCH_H

#include "nara/platform.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void NaraSha256(void *context, const uint8_t *bytes, size_t count,
                        uint8_t digest[NARA_DIGEST_BYTES]);

/* Returns the counter, or 0 if none in the range matches or the text is over 127 bytes.
 * `context` is passed on to `sha256`. */
uint32_t nara_plain_search(const NaraSearch *search, NaraSha256 *sha256, void *context);

#ifdef __cplusplus
}
#endif

#endif
