/* What a recording holds is tested by replaying it: see tests/replay/test. */
#include "tests/cli/shell.h"

Test(record, recording_changes_nothing_else_in_the_folder)
{
    shell(0, "Only in recorded: recording.bin",
          "narasim run s.yaml --out plain >/dev/null\n"
          "narasim run s.yaml --out recorded --record n-2 >/dev/null\n"
          "not diff -r -x .narasim-manifest plain recorded | tee differences\n"
          "test $(wc -l <differences) = 1");
}

Test(record, it_is_of_the_named_node_and_the_first_seed)
{
    shell(0, "differ",
          "run() { narasim run s.yaml --no-baseline --set duration=1h \"$@\" >/dev/null; }\n"
          "run --out one --record n-2\n"
          "run --out several --record n-2 --seeds 2\n"
          "run --out other --record n-3\n"
          "cmp one/recording.bin several/recording.bin\n"
          "not cmp one/recording.bin other/recording.bin");
}

Test(record, a_later_run_leaves_no_stale_recording)
{
    shell(0, "",
          "narasim run s.yaml --no-baseline --set duration=1m --out r --record n-2\n"
          "narasim run s.yaml --no-baseline --set duration=1m --out r\n"
          "test ! -e r/recording.bin");
}

Test(record, the_node_must_exist_and_play)
{
    shell(2, "there is no node m-1; did you mean", "narasim run s.yaml --record m-1");
    shell(2, "n-1 does not play; nobody plays",
          "narasim run s.yaml --record n-1 --set nodes.n.game=none");
}
