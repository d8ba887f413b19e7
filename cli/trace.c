#include "cli/replay_options.h"
#include "experiments/inquiry.h"
#include "experiments/progress.h"

#include <signal.h>
#include <stdio.h>

static bool trace(const Command *command, char ***words, GError **error)
{
    g_autofree char *node = NULL;
    g_autofree char *peer = NULL;
    g_autofree char *battle = NULL;
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    gboolean all = FALSE;
    const GOptionEntry options[] = {
        OPTION_TEXT("node", &node, "NAME", "Tell this node's story"),
        OPTION_TEXT("peer", &peer, "NAME", "With --node: only what passes between the two"),
        OPTION_TEXT("battle", &battle, "N", "Tell the story of the Nth battle in battles.csv"),
        OPTION_TEXT("from", &from, "TIME", "Start here, such as 90m"),
        OPTION_TEXT("to", &to, "TIME", "Stop here"),
        OPTION_FLAG("all", &all, "Also tell arrivals, relays, background traffic and samples"),
        { 0 },
    };
    if (!command_parse(command, options, NULL, 1, words, error)) {
        return false;
    }
    if (!(*words)[0] || !node == !battle || (peer && !node)) {
        return bad_input(error, "name a run folder, and either a node or a battle: narasim trace "
                                "DIR --node NAME [--peer NAME], or --battle N");
    }
    g_autoptr(Replay) replay = replay_open((*words)[0], error);
    TraceChoice choice = {
        .node = RECORD_NO_NODE, .peer = RECORD_NO_NODE, .to_us = INT64_MAX, .tells_all = all
    };
    unsigned battle_number = 0;
    if (!replay || !option_read_node(replay->scenario, node, &choice.node, error) ||
        !option_read_node(replay->scenario, peer, &choice.peer, error) ||
        !option_read_time(replay->scenario, "--from", from, &choice.from_us, error) ||
        !option_read_time(replay->scenario, "--to", to, &choice.to_us, error) ||
        !option_read_count("--battle", battle, 1, G_MAXUINT, &battle_number, error)) {
        return false;
    }
    if (choice.from_us > choice.to_us) {
        return bad_input(error, "--from %s is later than --to %s; swap them", from, to);
    }
    choice.battle = battle_number;
    g_autofree char *story = inquiry_trace(replay, &choice, error);
    if (!story) {
        return false;
    }
    if (!*story && battle) {
        return bad_input(error, "there is no battle %s%s; battles.csv has a row for each", battle,
                         from || to ? " in that time" : "");
    }
    if (!*story) {
        progress_note("there is nothing to tell%s", all ? "" : "; --all tells more");
    }
    signal(SIGPIPE, SIG_DFL); /* A long story is usually piped into a pager or `head`. */
    fputs(story, stdout);
    return true;
}

const Command trace_command = { "trace", "DIR",
                                "Tell the story of one node or one battle in a run.", trace };
