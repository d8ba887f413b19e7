#include "mix.h"

uint32_t nara_mix(uint32_t hash, uint32_t word)
{
    hash = (hash ^ word) * 0x9E3779B1U;
    return hash ^ (hash >> 15);
}
