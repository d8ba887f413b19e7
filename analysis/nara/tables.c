#include "analysis/nara/tables.h"

static const char battles_heading[] =
    "time_s,inviter,accepter,inviter_text,inviter_counter,accepter_text,accepter_counter,winner,"
    "exchange";

Table *battle_table_open(const char *folder, GError **error)
{
    return table_open(folder, "battles.csv", battles_heading, error);
}

void battle_table_add(Table *table, const Scenario *scenario, const Battle *battle)
{
    static const char *const winners[OUTCOME_COUNT] = { "accepter", "inviter", "draw" };
    const ScenarioNode *nodes = scenario->nodes;
    table_time(table, MAX(battle->inviter.time_us, battle->accepter.time_us));
    table_text(table, nodes[battle->inviter.node].name);
    table_text(table, nodes[battle->accepter.node].name);
    table_text(table, battle->inviter.text);
    table_number(table, battle->inviter.counter);
    table_text(table, battle->accepter.text);
    table_number(table, battle->accepter.counter);
    table_text(table, winners[battle->inviter.outcome]);
    table_text(table, battle_is_fair(battle) ? "fair" : "plain");
    table_end_row(table);
}

void player_columns_add(Table *table, const Play *play, uint32_t node)
{
    static const char *const others[] = { "none", "none", "game-node", "gateway" };
    static const char *const pace_names[PACE_COUNT] = { "full", "slowed", "off" };
    const Player *player = &play->nodes[node];
    table_text(table, player->plays ? "player" : others[play->scenario->nodes[node].game]);
    table_number(table, (double)player->verified_points + player->recovered_points);
    table_number(table, player->verified_points);
    table_number(table, player->recovered_points);
    table_number(table, player->outcomes[OUTCOME_WIN]);
    table_number(table, player->outcomes[OUTCOME_LOSS]);
    table_number(table, player->outcomes[OUTCOME_DRAW]);
    table_text(table, player->plays ? pace_names[player->pace] : "");
    table_text(table, player->pace_reason);
    table_number(table, pace_percent(player->pace_us, PACE_SLOWED));
    table_number(table, pace_percent(player->pace_us, PACE_OFF));
    table_number(table, player->level ? (double)player->level : NAN);
    table_text(table, player->rank);
    table_number(table, player->level ? (double)player->dna : NAN);
}

void play_step_columns_add(Table *table, const PlayStep *step)
{
    table_number(table, step->battles);
    table_number(table, step->slowed_percent);
    table_number(table, step->off_percent);
}
