#include "tests/cli/shell.h"

#define FAMOUS_SHOT "narasim puzzle --id 1 --vx -100 --vy -230 "
/* A row of puzzle-shots.csv that touches the second prize twice. */
#define TWICE "narasim puzzle --id 1 --vx -22 --vy 163 "

Test(puzzle, json_has_exactly_the_columns_of_the_table)
{
    static const struct {
        const char *name;
        double value;
        double tolerance;
    } columns[] = {
        { "puzzle", 1, 0 },         { "vx", -22, 0 },
        { "vy", 163, 0 },           { "forbidden_touched", 0, 0 },
        { "touches_1", 0, 0 },      { "touches_2", 2, 0 },
        { "touches_3", 0, 0 },      { "score_balls", 15, 0 },
        { "score_touches", 30, 0 }, { "steps", 81, 2 },
        { "player_x", 175.6, 1 },   { "player_y", 267.3, 1 },
    };

    shell(0, "", TWICE "--json > out.json; test $(grep -c : out.json) = 12");
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        cr_expect_float_eq(json_file_number("out.json", columns[i].name), columns[i].value,
                           columns[i].tolerance, "%s", columns[i].name);
    }
}

Test(puzzle, tells_the_result_in_words_under_either_rule)
{
    shell(0, "scores 45.", FAMOUS_SHOT);
    shell(0, "scores 15.", TWICE);
    shell(0, "scores 30.", TWICE "--rule touches");
    shell(0, "scores 0.\nThe forbidden ball", "narasim puzzle --id 0 --vx -17 --vy 210");
    shell(0, "Scatter   plain billiards", "narasim puzzle --list");
}

Test(puzzle, solving_finds_a_full_score_no_harder_than_a_known_one)
{
    shell(0, "", "narasim puzzle --id 1 --solve --json > out.json");
    const double vx = json_file_number("out.json", "vx");
    const double vy = json_file_number("out.json", "vy");

    cr_expect_eq(json_file_number("out.json", "score_balls"), 45);
    cr_expect_leq(vx * vx + vy * vy, 100 * 100 + 230 * 230);
}

Test(puzzle, draws_a_shot_or_a_layout)
{
    shell(0, ">45 points<", FAMOUS_SHOT "--svg a.svg; cat a.svg");
    shell(0, "</svg>", "narasim puzzle --id 5 --svg a.svg; cat a.svg; not grep -q polyline a.svg");
}

Test(puzzle, bad_input_gets_a_remedy)
{
    shell(2, "as in --id 1", "narasim puzzle --vx 1 --vy 1");
    shell(2, "whole number from 0 to", "narasim puzzle --id 256 --vx 1 --vy 1");
    shell(2, "from -250 to 250", "narasim puzzle --id 1 --vx 251 --vy 1");
    shell(2, "--vy is \"1.5\"", "narasim puzzle --id 1 --vx 1 --vy 1.5");
    shell(2, "give the whole shot", "narasim puzzle --id 1 --vx 1 --svg a.svg");
    shell(2, "leave out either", FAMOUS_SHOT "--solve");
    shell(2, "give it alone", FAMOUS_SHOT "--list");
    shell(2, "expected balls or touches", FAMOUS_SHOT "--rule most");
    shell(3, "cannot write absent/a.svg", FAMOUS_SHOT "--svg absent/a.svg");
    shell(2, "would overwrite s.yaml", FAMOUS_SHOT "--svg s.yaml");
    shell(0, "", FAMOUS_SHOT "--svg s.yaml && exit 9; grep -q Small s.yaml");
}
