#include "analysis/narration/divergence.h"
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "experiments/rerun/query.h"
#include "inputs/text/error.h"

typedef struct {
    int context_lines;
    bool allows_code;
} Options;

static const Option table[] = {
    { "context", "N", "Show N records that led to it", INTO(Options, context_lines),
      .default_text = "10", .max = 10000 },
    ALLOW_CODE_OPTION(Options),
    { 0 },
};

static bool diff(const void *given, const char *const *arguments, GError **error)
{
    const Options *options = given;
    if (!arguments[0] || !arguments[1]) {
        return bad_input(error, "name two run folders: narasim diff DIR DIR");
    }
    g_autoptr(Rerun) a = rerun_open(arguments[0], options->allows_code, error);
    g_autoptr(Rerun) b = a ? rerun_open(arguments[1], options->allows_code, error) : NULL;
    if (!b) {
        return false;
    }
    g_autofree char *divergence = g_str_equal(a->digest, b->digest)
                                      ? g_strdup("")
                                      : query_diff(a, b, options->context_lines, error);
    if (!divergence) {
        return false;
    }
    g_autofree char *settings = divergence_list_settings(a->scenario, b->scenario);
    print_line("< %s", a->folder);
    print_line("> %s", b->folder);
    print_text(g_strconcat("\n", settings,
                           *divergence ? divergence : "The runs are the same, record for record.\n",
                           NULL));
    return !*divergence;
}

const Command diff_command = {
    .name = "diff",
    .summary = "Show the first record at which two runs part.",
    .example = "runs/before runs/after",
    .arguments = "DIR DIR",
    .arguments_name = NAMES_FOLDER,
    .most_arguments = 2,
    .options = table,
    .options_bytes = sizeof(Options),
    .run = diff,
};
