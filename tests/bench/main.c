#include "tests/bench/bench.h"

#include "sim/error.h"

#include <stdio.h>
#include <time.h>

double bench_processor_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

int main(void)
{
    setlinebuf(stdout);

    g_autoptr(GError) error = NULL;
    const HashKernel *kernel = hash_kernel_choose(&error);
    const double hashes_per_s = kernel ? bench_hashing(kernel) : 0;
    if (!kernel || !bench_arrivals(hashes_per_s, &error) || !bench_scaling(hashes_per_s, &error)) {
        g_printerr("bench: %s\n", error->message);
        return error->domain == NARASIM_ERROR ? error->code : NARASIM_ERROR_FAILED;
    }
    return 0;
}
