/* The expected values are counted by hand along a line of stations. */
#include "models/mesh/acquaintances.h"

#include <criterion/criterion.h>

#define STATIONS 7

static Member members[STATIONS];

static void make_all_alike(void)
{
    for (int i = 0; i < STATIONS; i++) {
        members[i] = (Member){ .hop_limit = 3,
                               .is_present = true,
                               .relays = true,
                               .relays_other_channels = true,
                               .announces_itself = true };
    }
}

TestSuite(mesh_acquaintances, .init = make_all_alike);

/* For each station, the hops from it to `station`, or '-' if it stays unknown. Each is heard by its
 * two neighbours 3 dB below sensitivity. */
static const char *hops_to(uint32_t station, uint32_t most, double margin_db)
{
    Station stations[STATIONS] = { 0 };
    NearLink near[STATIONS][2];
    LinkRow rows[STATIONS] = { 0 };
    for (uint32_t i = 0; i < STATIONS; i++) {
        near[i][0] = (NearLink){ i - 1, 0.5F };
        near[i][1] = (NearLink){ i + 1, 0.5F };
        rows[i].near = near[i] + (i == 0);
        rows[i].near_count = i == 0 || i == STATIONS - 1 ? 1 : 2;
    }
    const Links links = { .station_count = STATIONS, .rows = rows };
    Acquaintances *all = acquaintances_new(&links, stations, margin_db);
    uint32_t count;
    const Acquaintance *known =
        acquaintances_of(all, members, station, most, &(Random){ .key = 1 }, &count);
    static char hops[STATIONS + 1];
    memset(hops, '-', STATIONS);
    for (uint32_t i = 0; i < count; i++) {
        hops[known[i].station] = (char)('0' + known[i].hops_away);
        cr_expect_eq(known[i].last_relay, known[i].station < station ? station - 1 : station + 1);
    }
    acquaintances_free(all);
    return hops;
}

Test(mesh_acquaintances, a_node_knows_those_whose_hop_limit_reaches_it)
{
    cr_expect_str_eq(hops_to(0, 99, 2), "-------");
    cr_expect_str_eq(hops_to(0, 99, 4), "-0123--");
    members[6].hop_limit = 5;
    members[2].announces_itself = false;
    cr_expect_str_eq(hops_to(0, 99, 4), "-0-23-5");
}

Test(mesh_acquaintances, the_way_leads_only_through_nodes_that_relay_the_channel)
{
    members[2].channel = 1;
    members[4].relays = false;
    cr_expect_str_eq(hops_to(3, 99, 4), "21--0--");
    members[2].relays_other_channels = false;
    members[4].is_present = false;
    cr_expect_str_eq(hops_to(3, 99, 4), "-------");
}

Test(mesh_acquaintances, a_small_database_holds_the_nearest)
{
    const char *hops = hops_to(3, 3, 4);
    cr_expect(g_str_equal(hops, "-10-0--") || g_str_equal(hops, "--0-01-"), "%s", hops);
}
