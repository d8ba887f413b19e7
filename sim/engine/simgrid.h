/* Starts SimGrid with a host for each uplink and one for the database, on which the air runs too.
 */
#ifndef SIM_ENGINE_SIMGRID_H
#define SIM_ENGINE_SIMGRID_H

#include "sim/engine/engine.h"

#define DATABASE_HOST "database"
#define UPLINK_HOST_FORMAT "gateway-%u"

bool simgrid_start(const Uplink *uplinks, size_t count, GError **error);

#endif
