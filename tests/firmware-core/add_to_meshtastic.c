/* On a stand-in for the firmware's tree, which has only the lines that the command looks for. */
#include <criterion/criterion.h>

#include "tests/support/files.h"

#define STAND_IN "cp -r \"$0\"/tests/data/firmware-tree/. ."
#define ADD "\"$0\"/firmware-core/add-to-meshtastic "

/* Runs it inside the tree, whose name has a space. Returns the status and all that was printed. */
static char *shell(const char *command)
{
    g_autofree char *tree = test_scratch_path("the tree");
    g_autofree char *line = g_strdup_printf("(%s) 2>&1; echo status $?", command);
    char *output = NULL;

    g_mkdir_with_parents(tree, 0700);
    cr_assert(g_spawn_sync(tree, (char *[]){ "/bin/sh", "-c", line, NARASIM_SOURCE_DIR, NULL },
                           NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, NULL, NULL));
    return output;
}

static void expect(const char *command, const char *part)
{
    g_autofree char *output = shell(command);

    cr_assert(strstr(output, part), "%s\nprinted: %s", command, output);
}

Test(add_to_meshtastic, it_copies_the_module_and_hooks_it_in)
{
    expect(STAND_IN " && " ADD ".", "status 0");
    expect("cat src/modules/Modules.cpp",
           "#include \"modules/nara/NaraHooks.h\"\n{\n    naraSetUp();\n    routingModule =");
    expect("cat src/mesh/Router.cpp", "NaraHooks.h\"\n{\n    naraHearFiltered(*p);\n    say(");
    expect("cat src/mesh/MeshService.cpp",
           "NaraHooks.h\"\n{\n    if (naraKeepsFromClient(*mp)) return 0;\n    say(");
    expect("cat platformio.ini", "[env]\ncustom_nanopb_protos = +<lib/nara/proto/nara.proto>\nx");
    expect("ls src/modules/nara/NaraHooks.h lib/nara/library.json lib/nara/proto/nara.options",
           "status 0");
}

Test(add_to_meshtastic, the_copy_has_all_that_the_core_needs_to_compile)
{
    expect(STAND_IN " && " ADD ". && cd lib/nara && "
                    "cc -fsyntax-only -Iinclude -I'" NARA_GENERATED "' -I\"$(cat '" NARA_GENERATED
                    "'/../nanopb-include-path | cut -d: -f1)\" src/nara.c src/*/*.c ports/*.c",
           "status 0");
}

Test(add_to_meshtastic, a_second_time_only_brings_the_module_up_to_date)
{
    expect(STAND_IN " && " ADD ". && cp -r . ../once && touch lib/nara/src/gone.c && "
                    "echo old >src/modules/nara/NaraModule.cpp && " ADD ". && diff -r . ../once",
           "status 0");
}

Test(add_to_meshtastic, a_tree_that_it_cannot_change_is_refused_and_left_as_it_was)
{
    static const char *const cases[][2] = {
        { "rm platformio.ini", "has no platformio.ini" },
        { "echo >platformio.ini", "has no [env]" },
        { "echo custom_nanopb_protos = a >>platformio.ini", "sets custom_nanopb_protos" },
        { "echo >src/mesh/MeshService.cpp", "exactly one line with \"Forwarding to phone\"" },
        { "echo 'new NaraModule();' >>src/modules/Modules.cpp", "makes a NaraModule itself" },
        { "mkdir -p lib/nara", "lib/nara is not Nara's" },
        { "touch src/modules/nara", "src/modules/nara is not Nara's" },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *damage = g_strconcat("rm -rf lib src ../before && " STAND_IN " && ",
                                              cases[i][0], " && cp -r . ../before", NULL);
        expect(damage, "status 0");
        expect(ADD ".", cases[i][1]);
        expect(ADD ".", "status 2");
        expect("diff -r . ../before", "status 0");
    }
    expect(ADD, "give one folder");
    expect(ADD "nowhere", "nowhere is not a folder\nstatus 2");
}
