#include "analysis/narration/parting.h"
#include "cli/command.h"
#include "experiments/inquiry.h"

#include <stdio.h>

static bool diff(const Command *command, char ***words, GError **error)
{
    g_autofree char *context = NULL;
    const GOptionEntry options[] = {
        OPTION_TEXT("context", &context, "N", "Show N records that led to it (default: 10)"),
        { 0 },
    };
    unsigned context_lines = 10;
    if (!command_parse(command, options, NULL, 2, words, error) ||
        !option_read_count("--context", context, 0, 10000, &context_lines, error)) {
        return false;
    }
    if (g_strv_length(*words) < 2) {
        return bad_input(error, "name two run folders: narasim diff DIR DIR");
    }
    g_autoptr(Replay) a = replay_open((*words)[0], error);
    g_autoptr(Replay) b = a ? replay_open((*words)[1], error) : NULL;
    if (!b) {
        return false;
    }
    g_autofree char *parting =
        g_str_equal(a->digest, b->digest) ? g_strdup("") : inquiry_diff(a, b, context_lines, error);
    if (!parting) {
        return false;
    }
    g_autofree char *settings = parting_list_settings(a->scenario, b->scenario);
    print_line("< %s", a->folder);
    print_line("> %s", b->folder);
    printf("\n%s%s", settings, *parting ? parting : "The runs are the same, record for record.\n");
    return !*parting;
}

const Command diff_command = { "diff", "DIR DIR", "Show the first record at which two runs part.",
                               diff };
