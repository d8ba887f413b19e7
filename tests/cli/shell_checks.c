/* The other tests here are worth only as much as their shell. */
#include "tests/cli/shell.h"

Test(shell, a_failure_in_mid_script_is_seen)
{
    shell(1, "", "false | cat; true");
    shell(1, "", "said=$(false; true); true");
    shell(1, "", "not true; true");
    shell(1, "", "not grep -q word absent; true");
    shell(0, "", "not false");
}

Test(shell, a_check_that_cannot_fail_is_refused)
{
    const char *const scripts[] = {
        "true; ! true\ntrue",   "for i in 1; do ! true; done",  "false && true; true",
        "test -z \"$(false)\"", "grep -qF \"$(false)\" s.yaml", "false; exit 1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        cr_expect_not_null(shell_find_idle_check(scripts[i]), "%s", scripts[i]);
    }
    cr_expect_null(shell_find_idle_check("test ! -e a; false && exit 9; test $? = 1"));
}
