#include "models/random.h"

#include "models/units.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

Random random_stream(uint64_t seed, uint32_t node, const char *purpose)
{
    const uint64_t purpose_key = XXH3_64bits_withSeed(purpose, strlen(purpose), seed);
    return (Random){ .key = XXH3_64bits_withSeed(&node, sizeof node, purpose_key) };
}

void random_fill(Random *random, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)random_bits(random);
    }
}

int64_t random_gap_us(Random *random, int64_t mean_us)
{
    const double gap_us = -log(random_unit(random)) * (double)mean_us;
    return mean_us >= NEVER_US ? NEVER_US : (int64_t)fmin(ceil(gap_us), (double)NEVER_US);
}
