#include "cli/command.h"
#include "sim/scenario/text.h"
#include "sim/search/kernel.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const Command *const commands[] = {
    &run_command,     &report_command, &init_command,   &check_command, &compare_command,
    &hunt_command,    &sweep_command,  &diff_command,   &trace_command, &screen_command,
    &airtime_command, &battle_command, &puzzle_command,
};

static void print_help(FILE *stream)
{
    fputs("narasim measures what the game Nara does to a Meshtastic mesh and its batteries.\n\n"
          "Usage: narasim COMMAND [OPTION...]\n\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  %-9s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\nTo start: narasim init > mesh.yaml && narasim run mesh.yaml\n"
          "`narasim COMMAND --help` lists a command's options; --version prints the version.\n"
          "Exit status: 0 done, 1 a check failed, 2 bad input, 3 anything else.\n",
          stream);
}

static bool run_named(const char *name, char **arguments, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i]->name)) {
            g_autofree char *program = g_strconcat("narasim ", name, NULL);
            g_auto(GStrv) words = g_strdupv(arguments);
            g_set_prgname(program);
            return commands[i]->run(commands[i], &words, error);
        }
        g_ptr_array_add(names, (void *)commands[i]->name);
    }
    g_autofree char *remedy = text_remedy(name, names);
    return bad_input(error, "there is no command %s; %s", name, remedy);
}

static bool dispatch(char **arguments, GError **error)
{
    const char *first = arguments[0];
    if (!first) {
        print_help(stderr);
        return bad_input(error, "no command was given");
    }
    if (g_str_equal(first, "help") && arguments[1]) {
        return run_named(arguments[1], (char *[]){ arguments[1], "--help", NULL }, error);
    }
    if (g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, first)) {
        print_help(stdout);
        return true;
    }
    if (g_str_equal(first, "--version")) {
        puts("narasim " NARASIM_VERSION);
        return true;
    }
    return run_named(first, arguments, error);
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
