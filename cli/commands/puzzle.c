#include "analysis/nara/puzzle/picture.h"
#include "analysis/nara/puzzle/solver.h"
#include "analysis/nara/puzzle/text.h"
#include "cli/common/output.h"
#include "cli/options/command.h"
#include "experiments/folders/files.h"
#include "inputs/text/error.h"

typedef struct {
    int id;
    int vx;
    int vy;
    int rule;
    const char *svg_path;
    bool solve;
    bool list;
    bool json;
} Options;

#define VELOCITY .min = -NARA_VELOCITY_MAX, .max = NARA_VELOCITY_MAX

static const Option table[] = {
    { "id", "N", "The puzzle's number", INTO(Options, id), .max = NARA_PUZZLE_COUNT - 1 },
    { "vx", "X", "The white ball's velocity to the right, -250 to 250", INTO(Options, vx),
      VELOCITY },
    { "vy", "Y", "Its velocity upward, -250 to 250", INTO(Options, vy), VELOCITY },
    { "solve", NULL, "Find the best shot instead", INTO(Options, solve) },
    { "rule", "RULE", "balls counts each prize once (default); touches, every touch",
      INTO(Options, rule), .choices_of = "nara.puzzle_rule" },
    { "svg", "FILE", "Draw the shot, or without one the layout", INTO(Options, svg_path),
      NAMES_FILE },
    { "list", NULL, "List the puzzles", INTO(Options, list) },
    { "json", NULL, "Print the shot's touches, scores and end as JSON", INTO(Options, json) },
    { 0 },
};

static int count_velocities(const Options *options)
{
    return (options->vx != NOT_GIVEN) + (options->vy != NOT_GIVEN);
}

static bool list_puzzles(const Options *options, GError **error)
{
    if (options->id != NOT_GIVEN || count_velocities(options) || options->rule != NOT_GIVEN ||
        options->svg_path || options->solve || options->json) {
        return bad_input(error, "--list takes no other option; give it alone");
    }
    for (unsigned id = 0; id < NARA_PUZZLE_COUNT; id++) {
        const NaraPuzzle *layout = nara_inventory_puzzle(id);
        g_autofree char *features = puzzle_features(layout);
        print_line("%2u  %-10s%s", id, layout->name, features);
    }
    return true;
}

static bool check_options(const Options *options, GError **error)
{
    const char *svg = options->svg_path;
    const int velocities = count_velocities(options);
    if (options->id == NOT_GIVEN) {
        return bad_input(error, "give the puzzle, as in --id 1; --list shows them all");
    }
    if (svg && !path_has_extension(svg, ".svg") && g_file_test(svg, G_FILE_TEST_IS_REGULAR)) {
        return bad_input(error, "--svg would overwrite %s; give a name that ends in .svg", svg);
    }
    if (options->solve) {
        return !velocities ||
               bad_input(error, "--solve chooses the shot; leave out either it or --vx and --vy");
    }
    const bool wants_layout = svg && !options->json && !velocities;
    return velocities == 2 || wants_layout ||
           bad_input(error, "give the whole shot, as in --vx -100 --vy -230, or ask for --solve");
}

static bool play(const Options *options, GError **error)
{
    const NaraRule rule = options->rule == NOT_GIVEN ? NARA_RULE_BALLS : options->rule;
    NaraMove move = { .puzzle_id = options->id };
    PuzzleSolution solution = { 0 };
    if (options->solve) {
        solution = puzzle_solve(move.puzzle_id, rule);
        move = solution.best.move;
    } else if (count_velocities(options)) {
        move.vx = options->vx;
        move.vy = options->vy;
    }
    g_autofree Trajectory *trajectory = trajectory_new(move);
    g_autofree char *svg = options->svg_path ? puzzle_picture(trajectory, rule) : NULL;
    if (svg && !file_write(options->svg_path, svg, strlen(svg), error)) {
        return false;
    }
    if (options->json) {
        print_json(puzzle_to_json(trajectory));
    } else if (options->solve) {
        print_text(puzzle_to_text(trajectory, rule));
        print_line("Of all %u shots, %u score. This is the gentlest of the %u with the top score.",
                   solution.shot_count, solution.scoring_count, solution.top_count);
    } else if (count_velocities(options)) {
        print_text(puzzle_to_text(trajectory, rule));
    }
    return true;
}

static bool puzzle(const void *given, G_GNUC_UNUSED const char *const *arguments, GError **error)
{
    const Options *options = given;
    return options->list ? list_puzzles(options, error)
                         : check_options(options, error) && play(options, error);
}

const Command puzzle_command = {
    .name = "puzzle",
    .summary = "Score, draw or solve a shot at a physics puzzle.",
    .example = "--id 1 --vx -100 --vy -230 --svg shot.svg",
    .options = table,
    .options_bytes = sizeof(Options),
    .run = puzzle,
};
