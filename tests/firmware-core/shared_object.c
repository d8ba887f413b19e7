#include <criterion/criterion.h>
#include <dlfcn.h>

#include "tests/firmware-core/fake_mesh.h"

Test(shared_object, it_brings_its_own_code_and_plays_against_the_linked_core)
{
    g_autoptr(FakeMesh) mesh = fake_mesh_new(1);
    void *library = dlopen(NARA_SHARED_OBJECT, RTLD_NOW | RTLD_LOCAL);
    FakeNode *node = fake_add_players(mesh, 2, true);

    cr_assert_not_null(library, "%s", dlerror());
    cr_assert_null(dlsym(library, "nara_send"), "internal symbols must not be open to binding");
    node->core = dlsym(library, "nara_core");
    cr_assert(node->core->boot != nara_core.boot && node->core->settings != nara_core.settings);

    fake_boot(node);
    fake_run(mesh, 6 * HOUR);
    cr_assert_eq(fake_count(node, "result"), 2);
}
