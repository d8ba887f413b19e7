#include "tests/cli/shell.h"

#include <math.h>
#include <signal.h>
#include <sys/wait.h>

/* Whatever started the tests may have been ignoring Ctrl-C. */
static void restore_interrupt(G_GNUC_UNUSED void *context)
{
    signal(SIGINT, SIG_DFL);
}

void shell(int status, const char *expected, const char *script)
{
    g_free(test_scratch_file("s.yaml", "name: Small\nduration: 4h\ntraffic: { text_every: 20m }\n"
                                       "nodes: [{ name: n, count: 6, area: [900, 900] }]\n"));
    g_autofree char *folder = test_scratch_path("");
    g_autofree char *binaries = g_path_get_dirname(NARASIM_BINARY);
    g_autofree char *whole = g_strconcat("exec 2>&1; PATH=$0:$PATH\n", script, NULL);
    g_autofree char *output = NULL;
    int wait_status = 0;
    cr_assert(g_spawn_sync(folder, (char *[]){ "/bin/sh", "-ec", whole, binaries, NULL }, NULL, 0,
                           restore_interrupt, NULL, &output, NULL, &wait_status, NULL));
    cr_assert(WIFEXITED(wait_status) && WEXITSTATUS(wait_status) == status &&
                  strstr(output, expected),
              "%s\nended with %d and printed:\n%s", script, WEXITSTATUS(wait_status), output);
}

double json_file_number(const char *name, const char *key)
{
    g_autofree char *path = test_scratch_path(name);
    json_auto_t *object = json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    const json_t *value = json_object_get(object, key);
    cr_assert(json_is_number(value) || json_is_null(value), "%s has no %s", name, key);
    return json_is_null(value) ? NAN : json_number_value(value);
}
