/* The records that report each node's state at every step of the timeline. */
#include "sim/world/world.h"

static Totals totals_of(Node *node)
{
    const int64_t now_us = world_now_us(node->world);
    Totals totals = {
        .on_us = node->earlier_on_us + (node->is_running ? now_us - node->running_since_us : 0),
        .utilization_percent_s = utilization_integral(mesh_node_utilization(node->mesh), now_us),
        .hashes = node->hashes,
        .broadcasts_held = mesh_node_broadcasts_held(node->mesh),
    };
    double used_mah[CHARGE_CAUSE_COUNT];
    device_charge_used(node->device, now_us, used_mah);
    for (ChargeCause cause = 0; cause < CHARGE_CAUSE_COUNT; cause++) {
        totals.used_mah += used_mah[cause];
    }
    return totals;
}

void samples_begin(World *world)
{
    for (uint32_t i = 0; i < world->scenario->node_count; i++) {
        world->nodes[i].sampled = totals_of(&world->nodes[i]);
    }
}

static void take_sample(Node *node)
{
    const int64_t now_us = world_now_us(node->world);
    const Totals before = node->sampled;
    const Totals now = node->sampled = totals_of(node);
    const NodeDb *db = mesh_node_db(node->mesh);
    SampleRecord *sample = &node_record(node, RECORD_SAMPLE)->sample;
    sample->on_us = now.on_us - before.on_us;
    sample->utilization_percent_s = now.utilization_percent_s - before.utilization_percent_s;
    sample->used_mah = now.used_mah - before.used_mah;
    sample->hashes = now.hashes - before.hashes;
    sample->transmit_percent =
        (float)utilization_transmit_percent(mesh_node_utilization(node->mesh), now_us);
    sample->battery_percent = device_battery(node->device, now_us).percent;
    sample->nodes_known = db->count;
    sample->nodes_online = MAX(mesh_node_online_count(node->mesh), 1) - 1;
    sample->keys_known = node_db_count_keys(db);
    sample->broadcasts_held = MIN(now.broadcasts_held - before.broadcasts_held, UINT16_MAX);
}

void samples_take(World *world)
{
    for (uint32_t i = 0; i < world->scenario->node_count; i++) {
        take_sample(&world->nodes[i]);
    }
}

void samples_take_charge(World *world)
{
    for (uint32_t i = 0; i < world->scenario->node_count; i++) {
        double used_mah[CHARGE_CAUSE_COUNT];
        device_charge_used(world->nodes[i].device, world_now_us(world), used_mah);
        ChargeRecord *record = &node_record(&world->nodes[i], RECORD_CHARGE)->charge;
        for (ChargeCause cause = 0; cause < CHARGE_CAUSE_COUNT; cause++) {
            record->used_mah[cause] = (float)used_mah[cause];
        }
    }
}
