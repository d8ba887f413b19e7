/* Arithmetic on measurements. NAN means "no data", and passes through. */
#ifndef ANALYSIS_FIGURES_STATISTICS_H
#define ANALYSIS_FIGURES_STATISTICS_H

#include "models/units.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    double value;
    double margin; /* Half the width of the 95 % interval. */
} Estimate;

static inline double ratio(double sum, double weight)
{
    return weight > 0 ? sum / weight : NAN;
}

static inline double seconds(int64_t time_us)
{
    return (double)time_us / SECOND_US;
}

/* The mean of independent values, with Student's interval. If the quantity was picked as the
 * greatest of several `candidates`, Bonferroni's correction widens the interval for that. */
Estimate estimate_mean(const double *values, size_t count, size_t candidates);

/* Reorders the values. */
double median(double *values, size_t count);

#endif
