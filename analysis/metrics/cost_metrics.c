/* The metrics that need a run and its twin. */
#include "analysis/metrics/metric_table.h"

const Metric cost_metrics[] = {
    { "cost.utilization_points", "points", WORSE_HIGHER,
      .meaning = "Rise in `channel.utilization_mean_percent`." },
    { "cost.worst_node_points", "points", WORSE_HIGHER,
      .meaning = "Rise in `channel.utilization_worst_node_percent`." },
    { "cost.greatest_node_points", "points", WORSE_HIGHER,
      .meaning = "The greatest rise in any one node's utilisation." },
    { "cost.reach_points", "points", WORSE_HIGHER, .meaning = "Fall in `text.reach_percent`." },
    { "cost.direct_points", "points", WORSE_HIGHER,
      .meaning = "Fall in `text.direct_delivered_percent`." },
    { "cost.delay_s", "s", WORSE_HIGHER, .meaning = "Rise in `text.delay_mean_s`." },
    { "cost.background_displaced", "messages", WORSE_HIGHER,
      .meaning = "Fall in `background.messages`." },
    { "cost.battery_percent", "%", WORSE_HIGHER,
      .meaning = "Mean loss of battery life over players." },
    { "cost.battery_worst_percent", "%", WORSE_HIGHER,
      .meaning = "Greatest loss of battery life over all nodes." },
    { "cost.battery_worst_node", "text", WORSE_NEITHER, .meaning = "That node's name." },
    { 0 },
};

const Metric bracket_metrics[] = {
    { "bracket.holds", "flag", WORSE_LOWER,
      .meaning =
          "1 if both environments agree with the run on the budget and on every expectation. These "
          "metrics are null without a [bracket](your-mesh.md#hopeful-and-gloomy)." },
    { "bracket.*.within_budget", "flag", WORSE_LOWER, .each = EACH_ENVIRONMENT,
      .meaning = "1 if the game costs at most 2 points of utilisation there, and not clearly more "
                 "of reach or "
                 "of direct delivery." },
    { "bracket.*.expectations_changed", "count", WORSE_HIGHER, .each = EACH_ENVIRONMENT,
      .meaning =
          "The scenario's expectations that are met there and not in this run, or the reverse." },
    { "bracket.*.utilization_points", "points", WORSE_HIGHER, .each = EACH_ENVIRONMENT,
      .meaning = "`cost.utilization_points` there." },
    { "bracket.*.reach_points", "points", WORSE_HIGHER, .each = EACH_ENVIRONMENT,
      .meaning = "`cost.reach_points` there." },
    { "bracket.*.direct_points", "points", WORSE_HIGHER, .each = EACH_ENVIRONMENT,
      .meaning = "`cost.direct_points` there." },
    { "bracket.*.battery_percent", "%", WORSE_HIGHER, .each = EACH_ENVIRONMENT,
      .meaning = "`cost.battery_percent` there." },
    { "bracket.*.largest_piece", "nodes", WORSE_NEITHER, .each = EACH_ENVIRONMENT,
      .meaning = "`links.largest_piece` there." },
    { "bracket.*.scale", "times", WORSE_NEITHER, .each = EACH_ENVIRONMENT,
      .meaning = "`background.scale` there." },
    { "bracket.*.reporters_percent", "%", WORSE_NEITHER, .each = EACH_ENVIRONMENT,
      .meaning = "`baseline.channel.utilization_reporters_percent` there." },
    { 0 },
};

const Metric verdict_metrics[] = {
    { "verdict.result", "text", WORSE_NEITHER,
      .meaning =
          "`within`, `over` or `unclear`: see [the verdict](verdict.md). Null with no twin." },
    { 0 },
};
