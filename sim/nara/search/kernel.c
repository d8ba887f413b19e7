#include "sim/nara/search/kernel.h"

#include "inputs/text/error.h"

#define UNITS(base)                                                                                \
    (base), (base) + 0x100, (base) + 0x200, (base) + 0x300, (base) + 0x400, (base) + 0x500,        \
        (base) + 0x600, (base) + 0x700, (base) + 0x800, (base) + 0x900
#define TENS(base)                                                                                 \
    UNITS(base), UNITS((base) + 0x10000), UNITS((base) + 0x20000), UNITS((base) + 0x30000),        \
        UNITS((base) + 0x40000), UNITS((base) + 0x50000), UNITS((base) + 0x60000),                 \
        UNITS((base) + 0x70000), UNITS((base) + 0x80000), UNITS((base) + 0x90000)

const uint32_t hash_ending_digits[HASH_ENDINGS + HASH_MAX_LANES] = {
    TENS(0 << 24), TENS(1 << 24), TENS(2 << 24), TENS(3 << 24), TENS(4 << 24),
    TENS(5 << 24), TENS(6 << 24), TENS(7 << 24), TENS(8 << 24), TENS(9 << 24),
};

static const HashKernel *const built_kernels[] = {
#ifdef __x86_64__
    &hash_kernel_avx512,
    &hash_kernel_sha,
    &hash_kernel_avx2,
#endif
    &hash_kernel_portable,
};

const HashKernel *const *hash_kernels(void)
{
    /* Asked once, because a virtual machine takes microseconds to describe its processor. */
    static const HashKernel *supported[G_N_ELEMENTS(built_kernels) + 1];
    if (!supported[0]) {
        size_t count = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(built_kernels); i++) {
            if (built_kernels[i]->is_supported()) {
                supported[count++] = built_kernels[i];
            }
        }
    }
    return supported;
}

const HashKernel *hash_kernel_choose(GError **error)
{
    const char *wanted = g_getenv("NARASIM_HASH_KERNEL");
    if (!wanted || !*wanted) {
        return hash_kernels()[0];
    }

    g_autoptr(GString) names = g_string_new(NULL);
    for (const HashKernel *const *kernel = hash_kernels(); *kernel; kernel++) {
        if (g_str_equal((*kernel)->name, wanted)) {
            return *kernel;
        }
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", (*kernel)->name);
    }
    g_autofree char *shown = g_strescape(wanted, NULL);
    bad_input(error,
              "NARASIM_HASH_KERNEL is \"%s\"; unset it, or name a kernel that this processor "
              "can run: %s",
              shown, names->str);
    return NULL;
}

const HashKernel *hash_kernel_chosen(void)
{
    g_autoptr(GError) error = NULL;
    const HashKernel *kernel = hash_kernel_choose(&error);
    g_assert_no_error(error);
    return kernel;
}
