#include "analysis/figures/statistics.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>

Estimate estimate_mean(const double *values, size_t count, size_t candidates)
{
    Estimate estimate = { .value = count ? gsl_stats_mean(values, 1, count) : NAN, .margin = NAN };
    if (count > 1) {
        const double quantile = gsl_cdf_tdist_Qinv(0.025 / candidates, count - 1);
        estimate.margin = quantile * gsl_stats_sd(values, 1, count) / sqrt(count);
    }
    return estimate;
}

double median(double *values, size_t count)
{
    return count ? gsl_stats_median(values, 1, count) : NAN;
}
