#include "analysis/metrics/environments.h"

const Environment environments[] = {
    { "hopeful", PROPAGATION_RURAL },
    { "gloomy", PROPAGATION_URBAN },
    { 0 },
};
