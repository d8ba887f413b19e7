#include "tests/cli/shell.h"

#define RUN "narasim run s.yaml --set duration=10m "
#define KEEP_EARLIER_RUN RUN "--out out/a; cp -r out before"
#define EARLIER_RUN_IS_WHOLE "diff -r out before"

/* Starts a long run into out/a, and waits until both of its children are at work. */
#define WHILE_RUNNING(action)                                                                      \
    "(until set -- out/.narasim-draft-*/baseline/nodes.csv out/.narasim-draft-*/nodes.csv\n"       \
    "    test -e $1 -a -e $2; do kill -0 $$; sleep 0.02; done\n"                                   \
    " read -r parent < pid; cat /proc/$parent/task/*/children > children\n " action ") &\n"        \
    "sh -c 'echo $$ > pid; exec narasim run s.yaml --set duration=300d --jobs 2 --out out/a'"      \
    " || exit $?"
#define CHILDREN_ARE_GONE                                                                          \
    "test -s children; for child in $(cat children); do\n"                                         \
    "  timeout 5 sh -c \"while grep -qs '^State:.[RSD]' /proc/$child/status; do sleep 0.02; "      \
    "done\"; done"

TestSuite(folders, .timeout = 120);

Test(folders, an_earlier_run_is_replaced_whole)
{
    shell(0, "",
          RUN "--out out/a --frames --seeds 2\n" RUN "--out out/a/ --no-baseline\n" RUN
              "--out fresh/a --no-baseline; diff -r out fresh");
}

Test(folders, nothing_else_is_ever_touched)
{
    shell(2, "a/notes.txt", "mkdir a; echo mine > a/notes.txt;" RUN "--out a");
    shell(2, "not a run folder", "mkdir b; echo mine > b/scenario.yaml;" RUN "--out b");
    shell(2, "not a run folder", "echo '{}' > b/summary.json;" RUN "--out b");
    shell(2, "c/baseline/x", RUN "--out c; echo mine > c/baseline/x;" RUN "--out c");
    shell(2, "d/baseline", RUN "--out d --no-baseline; ln -s ../a d/baseline;" RUN "--out d");
    shell(2, "not a folder", RUN "--out a/notes.txt");
    shell(2, "left as it is", RUN "--out .");
    shell(0, "mine\nmine\nmine\n", "cat a/notes.txt b/scenario.yaml c/baseline/x");
}

Test(folders, a_link_stays_a_link_and_the_working_folder_stays_in_place)
{
    shell(0, "",
          "mkdir real; ln -s real link;" RUN "--out link;" RUN "--out link/\n"
          "test -L link -a -f real/summary.json\n"
          "mkdir here; cd here\n"
          "for time in 1 2; do narasim run ../s.yaml --set duration=10m --out .; done\n"
          "diff -r . ../real");
}

Test(folders, a_failed_write_leaves_the_earlier_results_whole)
{
    shell(0, "", KEEP_EARLIER_RUN);
    shell(3, "cannot write frames.csv", "ulimit -f 100; narasim run s.yaml --frames --out out/a");
    shell(3, "cannot write", "ulimit -f 100; narasim run s.yaml --frames --out out/new/deep/a");
    shell(3, "cannot create s.yaml", RUN "--out s.yaml/a");
    shell(0, "", EARLIER_RUN_IS_WHOLE);
}

Test(folders, an_interrupt_or_a_dead_child_stops_everything_and_leaves_no_litter)
{
    shell(0, "", KEEP_EARLIER_RUN);
    shell(130, "", WHILE_RUNNING("kill -INT $parent"));
    shell(0, "", EARLIER_RUN_IS_WHOLE ";" CHILDREN_ARE_GONE);
    shell(143, "", WHILE_RUNNING("kill -TERM $parent"));
    shell(0, "", EARLIER_RUN_IS_WHOLE ";" CHILDREN_ARE_GONE);
    shell(3, "of seed 1 was killed", WHILE_RUNNING("kill -KILL $(cut -d' ' -f1 children)"));
    shell(0, "", EARLIER_RUN_IS_WHOLE ";" CHILDREN_ARE_GONE);
}

Test(folders, children_die_with_a_killed_parent_and_the_next_run_clears_up)
{
    shell(0, "", KEEP_EARLIER_RUN);
    shell(137, "", WHILE_RUNNING("kill -KILL $parent"));
    shell(0, "", CHILDREN_ARE_GONE ";" RUN "--out out/a;" EARLIER_RUN_IS_WHOLE);
}
