#include "analysis/puzzle/picture.h"
#include "analysis/puzzle/solver.h"
#include "cli/command.h"
#include "sim/scenario/text.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    char *id;
    char *vx;
    char *vy;
    char *rule;
    char *svg_path;
    gboolean solve;
    gboolean list;
    gboolean json;
} Request;

static void request_clear(Request *request)
{
    g_free(request->id);
    g_free(request->vx);
    g_free(request->vy);
    g_free(request->rule);
    g_free(request->svg_path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static bool read_velocity(const char *option, const char *text, int16_t *velocity, GError **error)
{
    gint64 number = 0;
    if (text &&
        !g_ascii_string_to_signed(text, 10, -NARA_VELOCITY_MAX, NARA_VELOCITY_MAX, &number, NULL)) {
        return bad_input(error, "%s is \"%s\"; expected a whole number from %d to %d", option, text,
                         -NARA_VELOCITY_MAX, NARA_VELOCITY_MAX);
    }
    *velocity = number;
    return true;
}

static bool read_move(const Request *request, NaraMove *move, GError **error)
{
    unsigned id = 0;
    if (!request->id) {
        return bad_input(error, "give the puzzle, as in --id 1; --list shows them all");
    }
    if (!option_read_count("--id", request->id, 0, NARA_PUZZLE_COUNT - 1, &id, error) ||
        !read_velocity("--vx", request->vx, &move->vx, error) ||
        !read_velocity("--vy", request->vy, &move->vy, error)) {
        return false;
    }
    move->puzzle_id = id;
    if (request->solve) {
        return (!request->vx && !request->vy) ||
               bad_input(error, "--solve chooses the shot; leave out either it or --vx and --vy");
    }
    const bool wants_layout = request->svg_path && !request->json && !request->vx && !request->vy;
    return (request->vx && request->vy) || wants_layout ||
           bad_input(error, "give the whole shot, as in --vx -100 --vy -230, or ask for --solve");
}

static bool read_rule(const char *text, NaraRule *rule, GError **error)
{
    *rule = text && text_same_word(text, "touches") ? NARA_RULE_TOUCHES : NARA_RULE_BALLS;
    return !text || *rule == NARA_RULE_TOUCHES || text_same_word(text, "balls") ||
           bad_input(error, "--rule is \"%s\"; expected balls or touches", text);
}

static bool write_picture(const char *path, const PuzzleReplay *replay, NaraRule rule,
                          GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (!g_str_has_suffix(lower, ".svg") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return bad_input(error, "--svg would overwrite %s; give a name that ends in .svg", path);
    }
    FILE *file = fopen(path, "w");
    if (!file) {
        return bad_input(
            error, "cannot create %s: %s; give --svg a file in a folder that you can write to",
            path, g_strerror(errno));
    }
    g_autofree char *svg = puzzle_picture(replay, rule);
    const bool is_written = fputs(svg, file) != EOF;
    if (fclose(file) != 0 || !is_written) {
        g_set_error(error, NARASIM_ERROR, NARASIM_ERROR_FAILED, "cannot write %s: %s", path,
                    g_strerror(errno));
        return false;
    }
    return true;
}

static void print_columns(const PuzzleReplay *replay)
{
    const NaraShot *shot = &replay->shot;
    const PuzzlePoint white = replay->centres[shot->steps][NARA_WHITE];

    print_json(json_pack(
        "{si si si si si si si si si si sf sf}", "puzzle", replay->move.puzzle_id, "vx",
        replay->move.vx, "vy", replay->move.vy, "forbidden_touched", shot->forbidden_touched,
        "touches_1", shot->touches[0], "touches_2", shot->touches[1], "touches_3", shot->touches[2],
        "score_balls", nara_server_score(shot, NARA_RULE_BALLS), "score_touches",
        nara_server_score(shot, NARA_RULE_TOUCHES), "steps", shot->steps, "player_x",
        round(white.x * 10) / 10, "player_y", round(white.y * 10) / 10));
}

static void print_words(const PuzzleReplay *replay, NaraRule rule)
{
    const NaraShot *shot = &replay->shot;
    const PuzzlePoint white = replay->centres[shot->steps][NARA_WHITE];

    print_line("Puzzle %d (%s): the shot (%d, %d) scores %d.", replay->move.puzzle_id,
               shot->table.puzzle->name, replay->move.vx, replay->move.vy,
               nara_server_score(shot, rule));
    if (shot->forbidden_touched) {
        print_line("The forbidden ball is touched at step %d.", shot->steps);
        return;
    }
    for (int prize = 0; prize < NARA_PRIZES; prize++) {
        const int touches = shot->touches[prize];
        g_autofree char *often = g_strdup_printf("touched %d times%s", touches,
                                                 rule == NARA_RULE_BALLS ? ", counted once" : "");
        print_line("  Prize %d: %s", nara_prize_points(prize),
                   touches > 1 ? often
                   : touches   ? "touched"
                               : "missed");
    }
    print_line("All is at rest by step %d, with the white ball at (%.1f, %.1f).", shot->steps,
               white.x, white.y);
}

static bool list_puzzles(const Request *request, GError **error)
{
    if (request->id || request->vx || request->vy || request->rule || request->svg_path ||
        request->solve || request->json) {
        return bad_input(error, "--list takes no other option; give it alone");
    }
    for (unsigned id = 0; id < NARA_PUZZLE_COUNT; id++) {
        const NaraPuzzle *layout = nara_inventory_puzzle(id);
        g_autofree char *features = puzzle_features(layout);
        print_line("%2u  %-10s%s", id, layout->name, features);
    }
    return true;
}

static bool play(const Request *request, GError **error)
{
    NaraMove move = { 0 };
    NaraRule rule = NARA_RULE_BALLS;
    PuzzleSolution solution = { 0 };
    if (!read_move(request, &move, error) || !read_rule(request->rule, &rule, error)) {
        return false;
    }
    if (request->solve) {
        solution = puzzle_solve(move.puzzle_id, rule);
        move = solution.best.move;
    }

    g_autofree PuzzleReplay *replay = puzzle_replay_new(move);
    if (request->svg_path && !write_picture(request->svg_path, replay, rule, error)) {
        return false;
    }
    if (request->json) {
        print_columns(replay);
    } else if (request->solve) {
        print_words(replay, rule);
        print_line("Of all %u shots, %u score. This is the gentlest of the %u with the top score.",
                   solution.shot_count, solution.scoring_count, solution.top_count);
    } else if (request->vx) {
        print_words(replay, rule);
    }
    return true;
}

static bool puzzle(const Command *command, char ***words, GError **error)
{
    g_auto(Request) request = { 0 };
    const GOptionEntry options[] = {
        OPTION_TEXT("id", &request.id, "N", "The puzzle's number"),
        OPTION_TEXT("vx", &request.vx, "X", "The white ball's velocity to the right, -250 to 250"),
        OPTION_TEXT("vy", &request.vy, "Y", "Its velocity upward, -250 to 250"),
        OPTION_FLAG("solve", &request.solve, "Find the best shot instead"),
        OPTION_TEXT("rule", &request.rule, "RULE",
                    "balls counts each prize once (default); touches, every touch"),
        OPTION_TEXT("svg", &request.svg_path, "FILE", "Draw the shot, or without one the layout"),
        OPTION_FLAG("list", &request.list, "List the puzzles"),
        OPTION_FLAG("json", &request.json, "Print JSON"),
        { 0 },
    };
    return command_parse(command, options, NULL, 0, words, error) &&
           (request.list ? list_puzzles(&request, error) : play(&request, error));
}

const Command puzzle_command = { "puzzle", "", "Score, draw or solve a shot at a physics puzzle.",
                                 puzzle };
