#include "models/radio/fading.h"

#include "models/radio/station.h"

#include <gsl/gsl_cdf.h>

static double level_db(double sigma_db, int level)
{
    return sigma_db * gsl_cdf_ugaussian_Pinv((level + 0.5) / FADING_LEVELS);
}

void fading_init(Fading *fading, double sigma_db)
{
    for (int level = 0; level < FADING_LEVELS; level++) {
        fading->factors[level] = (float)from_db(level_db(sigma_db, level));
    }
}

double fading_peak_db(double sigma_db)
{
    return level_db(sigma_db, FADING_LEVELS - 1);
}
