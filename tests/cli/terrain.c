/* Experiments on terrain, whose path the resolved scenario does not keep. */
#include "tests/cli/shell.h"

/* Rows of 3 arc seconds from 58N. The ridge is 771 m high, at 57.705N, between the two nodes. */
#define TILES                                                                                      \
    "rows() { head -c $(($1 * 2402)) /dev/zero; }; mkdir -p flat/srtm ridge/srtm\n"                \
    "rows 1201 > flat/srtm/N57E011.hgt\n"                                                          \
    "{ rows 353; rows 3 | tr '\\0' '\\3'; rows 845; } > ridge/srtm/N57E011.hgt\n"                  \
    "touch -r flat/srtm/* ridge/srtm/*; printf 'Name,Lat,Lon\\na,57.70,11.9\\nb,57.71,11.9\\n' > " \
    "m.csv\n"
#define MESH " --nodes m.csv --set duration=1h --set warm_up=0 "
#define SWEEP "narasim sweep" MESH "--no-baseline --show links.count --out a "

Test(terrain, each_terrain_of_a_sweep_gets_its_own_run)
{
    shell(0, "runs: 2,",
          TILES SWEEP "--vary terrain=flat,ridge > table\n"
                      "grep '^ *flat .* 1[.0]*$' table; grep '^ *ridge .* 0[.0]*$' table");
    shell(0, "done earlier: 1",
          "touch -d yesterday flat/srtm/*;" SWEEP "--vary terrain=flat,ridge");
}

Test(terrain, a_hunt_finds_the_tiles)
{
    shell(0, "No invariant broke", TILES "narasim hunt" MESH "--set terrain=flat --seeds 2");
}
