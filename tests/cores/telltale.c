/* No core at all: it only leaves a file in the working folder to show that it was loaded. */
#include <stdio.h>

__attribute__((constructor)) static void tell(void)
{
    FILE *file = fopen("loaded", "w");
    if (file) {
        fclose(file);
    }
}
