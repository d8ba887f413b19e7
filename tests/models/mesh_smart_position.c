/* PositionModule::runOnce and getDistanceTraveledSinceLastSend. At 13 bits a cell is 0.0524288
 * degrees, so there are edges at 52.4288 and 52.4812288. */
#include "tests/models/mesh_harness.h"

/* It has sent its first position, a minute ago at most. */
static Rig *start_walker(const char *role, uint32_t position_bits)
{
    Rig *rig = add_chatty(role);
    rig->traffic.smart_position = true;
    rig->traffic.position_bits = position_bits;
    start();
    mesh_node_move(rig->node, (GeoPoint){ 52.43, 13 });
    run_for(MINUTE_US);
    cr_assert_eq(sent(rig, TRAFFIC_POSITION), 1);
    return rig;
}

static uint32_t sent_after_moving(Rig *rig, double latitude_deg, int64_t minutes)
{
    mesh_node_move(rig->node, (GeoPoint){ latitude_deg, 13 });
    run_for(minutes * MINUTE_US);
    return sent(rig, TRAFFIC_POSITION);
}

Story(smart_position, only_crossing_into_another_cell_counts)
{
    Rig *rig = start_walker("CLIENT", 13);
    cr_assert_eq(sent_after_moving(rig, 52.48, 10), 1);
    cr_assert_eq(sent_after_moving(rig, 52.482, 1), 2);
    cr_assert_eq(sent_after_moving(rig, 52.49, 58), 2, "the hour begins again at each send");
}

Story(smart_position, precise_positions_need_100_m_and_five_minutes)
{
    Rig *rig = start_walker("CLIENT", 32);
    cr_assert_eq(sent_after_moving(rig, 52.431, 4), 1);
    cr_assert_eq(sent_after_moving(rig, 52.431, 1), 2);
    cr_assert_eq(sent_after_moving(rig, 52.4318, 10), 2);
}

Story(smart_position, a_role_without_it_keeps_to_its_interval)
{
    cr_assert_eq(sent_after_moving(start_walker("TAK", 13), 53, 30), 1);
}
