#include "tests/cli/shell.h"

#define PUSHY                                                                                      \
    "cat > p.yaml <<END\n"                                                                         \
    "duration: 1h\nwarm_up: 0s\ncore: " PUSHY_CORE "\ntraffic: { text_every: never }\n"            \
    "nodes: [{ name: a, count: 8, area: 300m }, { name: mast, at: [0, 0], role: ROUTER }]\n"       \
    "links: [{ from: mast, to: a, loss_db: 100 }]\n"                                               \
    "END\n"
#define REBOOT " --set 'events=[{ at: 10m, nodes: a-1, do: reboot }]'"

Test(hunt, a_broken_invariant_fails_run_and_check_and_the_folder_is_still_written)
{
    shell(0, "Invariants broken: 0", PUSHY "narasim check p.yaml --allow-code");
    shell(1, "at 10m of seed 1, a-1 invited a-", "narasim run p.yaml --allow-code --out r" REBOOT);
    cr_assert_eq(json_file_number("r/summary.json", "invariants.broken"), 1);
    shell(1, "is broken 2 times",
          "narasim check p.yaml --allow-code --seeds 2 --junit j.xml" REBOOT);
    shell(0, "", "grep -q 'invariant invites_once_a_day\"><failure' j.xml");
    shell(0, "", "grep -q '>invites_once_a_day: at 10m of seed 1, a-1 .*</failure>' j.xml");
}

Test(hunt, a_comparison_names_the_breach_even_if_both_sides_have_it)
{
    shell(1, "breaks after the change. First breach: invites_once_a_day: at 10m of seed 1, a-1",
          PUSHY
          "narasim compare p.yaml --allow-code --seeds 2 --before core=built-in --out c" REBOOT);
    shell(0, "- An invariant breaks after",
          "sed -n 3p c/comparison.md | grep -q '^\\*\\*Regression in'\n"
          "grep -q '\"after\": \"invites_once_a_day: ' c/comparison.json; cat c/comparison.md");
    shell(0, "breaks before the change", "narasim compare p.yaml --allow-code --seeds 2" REBOOT);
}

Test(hunt, a_waiver_is_shown_and_an_unknown_one_is_refused)
{
    shell(0, "invites_once_a_day is waived, and broken 1 time",
          PUSHY "narasim run p.yaml --allow-code --set waive=invites-once-a-day" REBOOT);
    shell(0, "is waived",
          "narasim check p.yaml --allow-code --set 'waive=[invites_once_a_day]'" REBOOT);
    shell(0, "is waived",
          "narasim hunt p.yaml --allow-code --seeds 4 --set waive=invites_once_a_day");
    shell(2, "did you mean games_end?", "narasim run p.yaml --allow-code --set waive=game_end");
}

Test(hunt, a_failure_shrinks_to_one_case_whatever_the_jobs_and_run_repeats_it)
{
    shell(1, "Shrunk to 2 nodes,", PUSHY "narasim hunt p.yaml --allow-code --jobs 1 --out a");
    shell(1, "narasim run b/invites_once_a_day-1.yaml --allow-code",
          "narasim hunt p.yaml --allow-code --jobs 3 --out b");
    shell(0, "",
          "diff -r a b; not narasim run a/*.yaml --allow-code > said\n"
          "breach=$(sed -n '1s/^# //p' a/*.yaml); grep -qF \"${breach:?}\" said");
}

Test(hunt, a_crash_is_shrunk_too_and_no_file_is_overwritten)
{
    shell(1, "Shrunk to 1 node, 1 event and",
          PUSHY "mkdir a; echo mine > a/crash-1.yaml\n"
                "narasim hunt p.yaml --allow-code --set nara.crashes=true --set nodes.a.count=2 "
                "--out a | tee said");
    shell(0, "narasim run a/crash-2.yaml --allow-code\n",
          "grep -q mine a/crash-1.yaml; not grep 'narasim run' a/crash-2.yaml\n"
          "test $(grep -c 'narasim run' said) = 1; cat said\n"
          "eval \"$(sed -n 's/^To repeat it: //p' said)\" 2> again && exit 9; test $? = 3\n"
          "crash=$(grep -o 'the core of.* s)' a/crash-2.yaml); grep -qF \"$crash\" again");
}

Test(hunt, the_real_core_survives_and_bad_input_is_refused)
{
    shell(0, "No invariant broke in 10 seeds from 5",
          "narasim hunt " NARASIM_SOURCE_DIR "/scenarios/hunt.yaml --seed 5 --seeds 10");
    shell(0, "no battle finished", "narasim hunt s.yaml --seeds 1 --set duration=1s");
    shell(2, "name a scenario", "narasim hunt");
    shell(2, "--seeds", "narasim hunt s.yaml --seeds 0");
}
