#include "cli/commands/list.h"
#include "cli/common/installation.h"
#include "cli/common/output.h"
#include "cli/completion.h"
#include "inputs/text/error.h"
#include "inputs/text/text.h"
#include "sim/nara/search/kernel.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void print_help(FILE *stream)
{
    fputs("narasim measures what the game Nara does to a Meshtastic mesh and its batteries.\n\n"
          "Usage: narasim COMMAND [OPTION...]\n\n",
          stream);
    for (const Command *const *command = commands; *command; command++) {
        fprintf(stream, "  %-10s%s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nTo start: narasim run town, or narasim init > mesh.yaml && narasim run mesh.yaml\n"
          "`narasim COMMAND --help` lists a command's options; --version prints the version.\n"
          "Exit status: 0 done, 1 a check failed, 2 bad input, 3 anything else.\n",
          stream);
    g_autofree char *manual = installation_find(INSTALLED_MANUAL);
    if (manual) {
        fprintf(stream, "The manual is in %s\n", manual);
    }
}

static bool run_named(char **words, GError **error)
{
    const Command *command = command_find(words[0], error);
    return command && command_run(command, words, error);
}

static bool dispatch(char **words, GError **error)
{
    const char *first = words[0];
    if (!first) {
        print_help(stderr);
        return bad_input(error, "no command was given");
    }
    if (g_str_equal(first, "help") && words[1]) {
        return run_named((char *[]){ words[1], "--help", NULL }, error);
    }
    if (g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, first)) {
        print_help(stdout);
    } else if (g_str_equal(first, "--version")) {
        puts("narasim " NARASIM_VERSION);
    } else if (g_str_equal(first, "--complete") && words[1]) {
        print_text(completion_for(words[1]));
    } else {
        return run_named(words, error);
    }
    return true;
}

/* At exit, because GOption's --help exits by itself. */
static void check_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("narasim: cannot write to standard output");
        _exit(NARASIM_ERROR_FAILED);
    }
}

/* Without a locale, g_print() would turn the ellipsis in GOption's help into a question mark. */
static void print_as_is(const char *text)
{
    fputs(text, stdout);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    /* A closed pipe or a limit on file size should fail the write, not kill us halfway. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(check_output);
    g_set_print_handler(print_as_is);

    g_autoptr(GError) error = NULL;
    if (hash_kernel_choose(&error) && dispatch(argv + 1, &error)) {
        return 0;
    }
    if (!error) {
        return 1;
    }
    g_autofree char *message = text_printable(error->message);
    fprintf(stderr, "narasim: %s\n", message);
    return error->domain == NARASIM_ERROR ? error->code : NARASIM_ERROR_FAILED;
}
