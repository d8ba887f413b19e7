#include "tests/bench/bench.h"

#include "inputs/text/error.h"

#include <stdio.h>
#include <time.h>

static const struct {
    const char *name;
    bool (*print)(GError **error);
} sections[] = {
    { "hashing", bench_hashing }, { "town", bench_arrivals },     { "scaling", bench_scaling },
    { "inputs", bench_inputs },   { "commands", bench_commands },
};

double bench_processor_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static int fail(const GError *error)
{
    g_printerr("bench: %s\n", error->message);
    return error->domain == NARASIM_ERROR ? error->code : NARASIM_ERROR_FAILED;
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    g_autoptr(GError) error = NULL;
    if (argc == 3 && g_str_equal(argv[1], "firmware")) {
        return bench_firmware(argv[2], &error) ? 0 : fail(error);
    }

    g_autoptr(GString) names = g_string_new("");
    bool is_known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        g_string_append_printf(names, " %s", sections[i].name);
        if (argc > 1 && !g_str_equal(argv[1], sections[i].name)) {
            continue;
        }
        is_known = true;
        if (!sections[i].print(&error)) {
            return fail(error);
        }
    }
    if (!is_known) {
        g_printerr("bench: no section is called \"%s\"; choose from:%s, or firmware PATH\n",
                   argv[1], names->str);
        return NARASIM_ERROR_BAD_INPUT;
    }
    return 0;
}
