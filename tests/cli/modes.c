#include "tests/cli/shell.h"

#define TWO_VILLAGES                                                                               \
    "cat > v.yaml <<END\n"                                                                         \
    "duration: 10h\n"                                                                              \
    "nara: { max_tries: 400, zero_bits: 8, race_percent: 0, challenge_every: 6h }\n"               \
    "defaults: { owner_plays_every: 30m }\n"                                                       \
    "nodes:\n"                                                                                     \
    "  - { name: shrine, at: [0, 0], game: game-node, power: battery }\n"                          \
    "  - { name: near, at: [50, 0], game: gateway }\n"                                             \
    "  - { name: far, at: [200km, 0], game: gateway }\n"                                           \
    "  - { name: player, count: 5, radius: 200 }\n"                                                \
    "END\n"

Test(modes, shots_reach_a_far_gateway_and_the_resolved_scenario_repeats_them)
{
    shell(0, "far,",
          TWO_VILLAGES "narasim run v.yaml --set duration=12h --out a\n"
                       "narasim run a/scenario.yaml --out b; diff -r a b\n"
                       "grep -q ',game-node,' a/nodes.csv; grep -q ',sprout,' a/nodes.csv\n"
                       "test $(wc -l < a/leaderboard.csv) = 6; grep ^far, a/shrines.csv");
    cr_assert_eq(json_file_number("a/summary.json", "sync.agreement_percent"), 100);
    cr_assert_eq(json_file_number("a/summary.json", "invariants.broken"), 0);
    cr_assert_gt(json_file_number("a/summary.json", "puzzle.shots_scored"), 0);
    cr_assert_gt(json_file_number("a/summary.json", "airtime.mode.puzzle_s"), 0);
    cr_assert_gt(json_file_number("a/summary.json", "battery.life_game_node_h"), 0);
}

Test(modes, nothing_crosses_a_backhaul_that_is_down)
{
    shell(0, "",
          TWO_VILLAGES "echo 'events: [{ at: 0, nodes: far, do: backhaul-down }]' >> v.yaml\n"
                       "narasim run v.yaml --no-baseline --out a\n"
                       "grep -q '^(database),' a/shrines.csv\n"
                       "test $(grep -c ^far, a/shrines.csv) = 0");
}

Test(modes, owners_who_never_play_take_no_shots)
{
    shell(0, "", TWO_VILLAGES "narasim run v.yaml --set defaults.owner_plays_every=never --out a");
    cr_assert_gt(json_file_number("a/summary.json", "nara.event.round_opened"), 0);
    cr_assert_eq(json_file_number("a/summary.json", "puzzle.shots_scored"), 0);
}
