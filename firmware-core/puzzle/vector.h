/* The Chef's arithmetic. It never divides 64 bits, which a Cortex-M4 leaves to a large library
 * routine. */
#ifndef NARA_PUZZLE_VECTOR_H
#define NARA_PUZZLE_VECTOR_H

#include "chef.h"

/* 1 as a fraction, and the length of a direction. */
#define WHOLE (1 << 30)

/* Divides by WHOLE, to the nearest. */
static inline int32_t rounded(int64_t product)
{
    return (int32_t)((uint64_t)(product + WHOLE / 2) >> 30);
}

/* Long division, six bits at a time, for 0 <= numerator <= denominator < 2^26. */
static inline int32_t fraction_of(uint32_t numerator, uint32_t denominator)
{
    uint32_t fraction = 0;

    for (int bits = 0; bits < 30; bits += 6) {
        numerator <<= 6;
        fraction = (fraction << 6) + numerator / denominator;
        numerator %= denominator;
    }
    return (int32_t)fraction;
}

static inline NaraVector plus(NaraVector a, NaraVector b)
{
    return (NaraVector){ a.x + b.x, a.y + b.y };
}

static inline NaraVector minus(NaraVector a, NaraVector b)
{
    return (NaraVector){ a.x - b.x, a.y - b.y };
}

static inline NaraVector times(NaraVector vector, int32_t factor)
{
    return (NaraVector){ rounded((int64_t)vector.x * factor), rounded((int64_t)vector.y * factor) };
}

static inline int64_t dot(NaraVector a, NaraVector b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int32_t along(NaraVector vector, NaraVector direction)
{
    return rounded(dot(vector, direction));
}

static inline bool is_within(NaraVector vector, int32_t length)
{
    return dot(vector, vector) <= (int64_t)length * length;
}

/* The zero vector has the zero direction. Components must be smaller than WHOLE. */
static inline NaraVector direction_of(NaraVector vector)
{
    uint32_t bits = (uint32_t)(__builtin_abs(vector.x) | __builtin_abs(vector.y));
    int32_t stretch = 1 << (__builtin_clz(bits | 1) - 2);
    NaraVector stretched = { vector.x * stretch, vector.y * stretch };
    if (!bits) {
        return vector;
    }

    /* Newton's method for 1 / sqrt(square). As square is from 1/4 to 2, seven rounds settle it. */
    uint64_t square = (uint64_t)dot(stretched, stretched) >> 30;
    uint32_t inverse = WHOLE / 8 * 7;
    for (int round = 0; round < 7; round++) {
        uint32_t root = (uint32_t)(square * inverse >> 30);
        uint32_t one = (uint32_t)((uint64_t)root * inverse >> 30);
        inverse = (uint32_t)((uint64_t)inverse * (3U * WHOLE - one) >> 31);
    }
    return times(plus(stretched, stretched), (int32_t)(inverse / 2));
}

static inline int32_t length_of(NaraVector vector)
{
    return along(vector, direction_of(vector));
}

#endif
