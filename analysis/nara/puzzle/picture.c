#include "analysis/nara/puzzle/picture.h"

#define WIDTH 480
#define HEIGHT 556
#define TABLE_LEFT 40
#define TABLE_TOP 84
#define RAIL_WIDTH 16
#define PAUSE_STEPS 20 /* Before an animation begins again. */

#define INK "#1d2a2e"
#define FAINT_INK "#566569"
#define FELT "#14594a"
#define WOOD "#b98552"
#define CUSHION "#a9a0d6"
#define ALARM "#ff5a4f"

static const char *const ball_colours[NARA_BALLS] = { "#ffd24a", "#6cc7ff", "#ff9ec4", "#737d82",
                                                      "#ffffff" };

/* The table's y runs up and SVG's runs down. */
static PuzzlePoint on_page(PuzzlePoint point)
{
    return (PuzzlePoint){ TABLE_LEFT + point.x, TABLE_TOP + NARA_TABLE_UNITS - point.y };
}

static PuzzlePoint grid_on_page(NaraGridPoint point)
{
    return on_page((PuzzlePoint){ point.x * NARA_GRID_UNITS, point.y * NARA_GRID_UNITS });
}

static void draw_circle(GString *svg, PuzzlePoint at, double radius, const char *fill,
                        const char *stroke, const char *more)
{
    g_string_append_printf(svg, "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s' stroke='%s' %s/>\n",
                           at.x, at.y, radius, fill, stroke, more);
}

G_GNUC_PRINTF(5, 6)
static void draw_text(GString *svg, PuzzlePoint at, int size, const char *attributes,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append_printf(svg, "<text x='%.1f' y='%.1f' font-size='%d' %s>%s</text>\n", at.x, at.y,
                           size, attributes, text);
}

static void draw_table(GString *svg, const NaraPuzzle *puzzle)
{
    const char *rail = puzzle->wall_loss_percent ? CUSHION : WOOD;

    g_string_append_printf(svg,
                           "<rect x='%d' y='%d' width='%d' height='%d' fill='" FELT
                           "' stroke='%s' stroke-width='%d' stroke-linejoin='round' "
                           "paint-order='stroke'/>\n",
                           TABLE_LEFT, TABLE_TOP, NARA_TABLE_UNITS, NARA_TABLE_UNITS, rail,
                           2 * RAIL_WIDTH);
    for (int index = 0; index < puzzle->wall_count; index++) {
        PuzzlePoint from = grid_on_page(puzzle->walls[index].from);
        PuzzlePoint to = grid_on_page(puzzle->walls[index].to);
        g_string_append_printf(svg,
                               "<path d='M%g %gL%g %g' stroke='%s' stroke-width='%d' "
                               "stroke-linecap='round'/>\n",
                               from.x, from.y, to.x, to.y, rail, 2 * NARA_WALL_RADIUS_UNITS);
    }
    const char *scale = "text-anchor='middle' fill-opacity='.7'";
    for (int units = 100; units < NARA_TABLE_UNITS; units += 100) {
        draw_text(svg, on_page((PuzzlePoint){ units, -11 }), 8, scale, "%d", units);
        draw_text(svg, on_page((PuzzlePoint){ -8, units - 3 }), 8, scale, "%d", units);
    }
}

static bool has_moved(const Trajectory *trajectory, int ball, int row)
{
    PuzzlePoint now = trajectory->centres[row][ball];
    PuzzlePoint before = trajectory->centres[row - 1][ball];

    return now.x != before.x || now.y != before.y;
}

/* The path of its centre, and its outline where it ends. */
static void draw_path(GString *svg, const Trajectory *trajectory, int ball)
{
    g_autoptr(GString) points = g_string_new(NULL);
    const char *colour = ball_colours[ball];
    PuzzlePoint start = on_page(trajectory->centres[0][ball]);
    PuzzlePoint end = start;

    for (int row = 1; row <= trajectory->shot.steps; row++) {
        if (has_moved(trajectory, ball, row)) {
            end = on_page(trajectory->centres[row][ball]);
            g_string_append_printf(points, " %.1f,%.1f", end.x, end.y);
        }
    }
    if (!points->len) {
        return;
    }
    g_string_append_printf(svg,
                           "<polyline points='%.1f,%.1f%s' fill='none' stroke='%s' "
                           "stroke-width='%g' stroke-linejoin='round' stroke-opacity='.85'/>\n",
                           start.x, start.y, points->str, colour, ball == NARA_WHITE ? 2.2 : 1.3);
    draw_circle(svg, end, trajectory->shot.table.puzzle->balls[ball].radius_units, colour, colour,
                "fill-opacity='.14' stroke-dasharray='4 3'");
    draw_circle(svg, end, 2.2, colour, "none", "");
}

static void draw_ball(GString *svg, const NaraPuzzle *puzzle, int ball)
{
    PuzzlePoint at = grid_on_page(puzzle->balls[ball].centre);
    double radius = puzzle->balls[ball].radius_units;
    int size = MIN(radius, 22) * 0.85;
    const char *centred = "text-anchor='middle' font-weight='bold'";

    draw_circle(svg, (PuzzlePoint){ at.x + 1.5, at.y + 2.5 }, radius, "#000", "none",
                "opacity='.25'");
    draw_circle(svg, at, radius, ball_colours[ball], "none", "");
    if (puzzle->sticky_balls >> ball & 1) {
        draw_circle(svg, at, radius + 1, "none", ball_colours[ball],
                    "stroke-width='7' stroke-dasharray='1.5 3.5'");
    }
    if (ball < NARA_PRIZES) {
        draw_text(svg, (PuzzlePoint){ at.x, at.y + size * 0.36 }, size, centred, "%d",
                  nara_prize_points(ball));
    } else if (ball == NARA_FORBIDDEN) {
        double arm = radius * 0.35;
        g_string_append_printf(svg,
                               "<path d='M%g %gL%g %gM%g %gL%g %g' stroke='" INK
                               "' stroke-width='3' stroke-linecap='round'/>\n",
                               at.x - arm, at.y - arm, at.x + arm, at.y + arm, at.x - arm,
                               at.y + arm, at.x + arm, at.y - arm);
    }
}

/* Marks the point at which the white ball met each prize. */
static void draw_touches(GString *svg, const Trajectory *trajectory, int row)
{
    const NaraBallLayout *balls = trajectory->shot.table.puzzle->balls;
    PuzzlePoint white = on_page(trajectory->centres[row][NARA_WHITE]);

    for (int prize = 0; prize < NARA_PRIZES; prize++) {
        if (trajectory->prizes_touched[row] >> prize & 1) {
            PuzzlePoint other = on_page(trajectory->centres[row][prize]);
            double share = (double)balls[NARA_WHITE].radius_units /
                           (balls[NARA_WHITE].radius_units + balls[prize].radius_units);
            PuzzlePoint at = { white.x + (other.x - white.x) * share,
                               white.y + (other.y - white.y) * share };
            draw_circle(svg, white, balls[NARA_WHITE].radius_units, "none", "#fff", "opacity='.3'");
            draw_circle(svg, at, 3.5, "#fff", INK, "stroke-width='1.5'");
        }
    }
}

static void draw_result(GString *svg, const Trajectory *trajectory, NaraRule rule)
{
    const NaraShot *shot = &trajectory->shot;
    const double right = TABLE_LEFT + NARA_TABLE_UNITS + RAIL_WIDTH;

    if (shot->forbidden_touched) {
        draw_circle(svg, on_page(trajectory->centres[shot->steps][NARA_FORBIDDEN]),
                    shot->table.puzzle->balls[NARA_FORBIDDEN].radius_units + 2, "none", ALARM,
                    "stroke-width='4'");
    }
    draw_text(svg, (PuzzlePoint){ right, 34 }, 20, "text-anchor='end' font-weight='bold'",
              "%u points", nara_server_score(shot, rule));
    draw_text(svg, (PuzzlePoint){ right, 54 }, 12, "text-anchor='end' fill='" FAINT_INK "'", "%s",
              shot->forbidden_touched     ? "the forbidden ball was touched"
              : rule == NARA_RULE_TOUCHES ? "every touch counts"
                                          : "each prize counts once");
}

char *puzzle_features(const NaraPuzzle *puzzle)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (int ball = 1; ball < NARA_BALLS && !text->len; ball++) {
        if (puzzle->balls[ball].radius_units != puzzle->balls[0].radius_units) {
            g_string_append(text, ", mixed sizes");
        }
    }
    if (puzzle->wall_count) {
        g_string_append_printf(text, ", %d walls", puzzle->wall_count);
    }
    if (puzzle->ball_loss_percent) {
        g_string_append_printf(text, ", balls rebound %d%%", 100 - puzzle->ball_loss_percent);
    }
    if (puzzle->wall_loss_percent) {
        g_string_append_printf(text, ", edges rebound %d%%", 100 - puzzle->wall_loss_percent);
    }
    if (puzzle->sticky_balls) {
        g_string_append(text, ", a sticky ball");
    }
    return g_strdup(text->len ? text->str + strlen(", ") : "plain billiards");
}

static void draw_rolling_ball(GString *svg, const Trajectory *trajectory, int ball)
{
    const PuzzlePoint start = on_page(trajectory->centres[0][ball]);
    const int rows = trajectory->shot.steps + PAUSE_STEPS;

    g_string_append(svg, "<g>");
    draw_ball(svg, trajectory->shot.table.puzzle, ball);
    g_string_append_printf(svg,
                           "<animateTransform attributeName='transform' type='translate' "
                           "repeatCount='indefinite' dur='%dms' values='0 0",
                           rows * NARA_STEP_MS);
    for (int row = 1; row <= rows; row++) {
        const PuzzlePoint at = on_page(trajectory->centres[MIN(row, trajectory->shot.steps)][ball]);
        g_string_append_printf(svg, ";%.1f %.1f", at.x - start.x, at.y - start.y);
    }
    g_string_append(svg, "'/></g>\n");
}

static char *draw(const Trajectory *trajectory, NaraRule rule, bool rolls)
{
    const NaraPuzzle *puzzle = trajectory->shot.table.puzzle;
    const NaraMove move = trajectory->move;
    const double left = TABLE_LEFT - RAIL_WIDTH;
    const char *faint = "fill='" FAINT_INK "'";
    g_autofree char *features = puzzle_features(puzzle);
    GString *svg = g_string_new(NULL);

    g_string_printf(
        svg,
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d' "
        "height='%d' font-family='sans-serif' fill='" INK "' role='img'>\n"
        "<title>Puzzle %d</title>\n<rect width='100%%' height='100%%' fill='#faf7f0'/>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT, move.puzzle_id);
    draw_text(svg, (PuzzlePoint){ left, 34 }, 20, "font-weight='bold'", "Puzzle %d: %s",
              move.puzzle_id, puzzle->name);
    draw_text(svg, (PuzzlePoint){ left, HEIGHT - 34 }, 10, "", "%c%s.", g_ascii_toupper(*features),
              features + 1);
    draw_table(svg, puzzle);
    for (int ball = 0; ball < NARA_WHITE; ball++) {
        draw_path(svg, trajectory, ball);
    }
    for (int ball = 0; ball < NARA_BALLS; ball++) {
        if (rolls) {
            draw_rolling_ball(svg, trajectory, ball);
        } else {
            draw_ball(svg, puzzle, ball);
        }
    }
    if (move.vx || move.vy) {
        draw_path(svg, trajectory, NARA_WHITE);
        for (int row = 1; row <= trajectory->shot.steps; row++) {
            draw_touches(svg, trajectory, row);
        }
        draw_result(svg, trajectory, rule);
        draw_text(svg, (PuzzlePoint){ left, 54 }, 12, faint, "Shot (%d, %d), %d steps", move.vx,
                  move.vy, trajectory->shot.steps);
        draw_text(svg, (PuzzlePoint){ left, HEIGHT - 18 }, 10, faint, "%s",
                  "Balls start solid and end dashed. A ringed dot marks a touch of a prize.");
    }
    g_string_append(svg, "</svg>\n");
    return g_string_free(svg, FALSE);
}

char *puzzle_picture(const Trajectory *trajectory, NaraRule rule)
{
    return draw(trajectory, rule, false);
}

char *puzzle_animation(const Trajectory *trajectory, NaraRule rule)
{
    return draw(trajectory, rule, true);
}
