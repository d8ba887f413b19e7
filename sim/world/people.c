#include "sim/world/world.h"

void people_plan_text(Node *node)
{
    /* A quieter mesh has fewer texts too. More of them would keep screens lit, and hide what the
     * game takes from batteries. */
    const double scale = node->world->scenario->background_scale;
    const int64_t usual_us = node->traffic->text_every_us;
    const bool is_thinned = scale > 0 && scale < 1 && usual_us < NEVER_US;
    const int64_t gap_us =
        random_gap_us(&node->writing, is_thinned ? (int64_t)((double)usual_us / scale) : usual_us);
    node_set_timer(node, TIMER_WRITING, world_now_us(node->world) + gap_us);
}

/* People write to those whom their node could know. One who has nobody writes to anybody. */
static uint32_t choose_recipient(const Node *node, Random *random)
{
    World *world = node->world;
    uint32_t count;
    const Acquaintance *known = acquaintances_of(world->acquaintances, world->members, node->index,
                                                 node->known_max, random, &count);
    if (count > 0) {
        return known[random_below(random, count)].station;
    }
    const uint32_t other = random_below(random, world->scenario->node_count - 1);
    return other + (other >= node->index);
}

void people_write(Node *node)
{
    const World *world = node->world;
    Random choices = { .key = random_bits(&node->writing) };
    people_plan_text(node);
    /* An owner whose battery is flat still writes, since that may be the game's doing. */
    if (!world->members[node->index].is_present) {
        return;
    }
    const bool is_direct = random_unit(&choices) * 100 < node->traffic->direct_percent &&
                           world->scenario->node_count > 1;
    const ScenarioEvent text = { .action = ACTION_TEXT,
                                 .to = is_direct ? choose_recipient(node, &choices) : EVERY_NODE };
    node->driver->on_event(node, &text);
}
