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
    if (!kernel || !bench_arrivals(bench_hashing(kernel), &error)) {
        g_printerr("bench: %s\n", error->message);
        return error->domain == NARASIM_ERROR ? error->code : NARASIM_ERROR_FAILED;
    }
    return 0;
}
