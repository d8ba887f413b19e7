#include "analysis/nara/puzzle/picture.h"

#include <criterion/criterion.h>

Test(trajectory, has_a_row_for_the_layout_and_for_each_step)
{
    /* Straight up from (200, 100): n steps cover 6n - 0.054n(n - 1), which first passes the 110
     * units to the second prize at n = 23. That prize takes all the speed. */
    g_autofree Trajectory *trajectory = trajectory_new((NaraMove){ .vy = 100 });

    for (int n = 0; n < 23; n++) {
        cr_expect_float_eq(trajectory->centres[n][NARA_WHITE].y, 100 + 6 * n - 0.054 * n * (n - 1),
                           1e-4);
        cr_expect_eq(trajectory->prizes_touched[n], 0);
    }
    cr_expect_eq(trajectory->prizes_touched[23], 1 << 1);
    cr_expect_eq(trajectory->prizes_touched[24], 0);
    cr_expect_float_eq(trajectory->centres[trajectory->shot.steps][NARA_WHITE].y, 210, 1e-4);
    cr_expect_null(trajectory_new((NaraMove){ .vy = 251 }));
}

Test(puzzle_picture, is_well_formed_for_every_puzzle)
{
    for (int id = 0; id < NARA_PUZZLE_COUNT; id++) {
        g_autofree Trajectory *trajectory = trajectory_new((NaraMove){ 190, 240, id });
        g_autofree char *svg = puzzle_picture(trajectory, NARA_RULE_BALLS);
        g_autoptr(GMarkupParseContext) parser =
            g_markup_parse_context_new(&(GMarkupParser){ 0 }, 0, NULL, NULL);

        cr_expect(g_markup_parse_context_parse(parser, svg, -1, NULL) &&
                      g_markup_parse_context_end_parse(parser, NULL),
                  "puzzle %d", id);
        cr_expect_not_null(strstr(svg, "<polyline"));
    }
}
