#include "cli/common/output.h"

#include "experiments/folders/files.h"
#include "inputs/text/text.h"

#include <stdio.h>

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *printable = text_printable_vprintf(format, arguments);
    va_end(arguments);
    print_text(g_strconcat(printable, "\n", NULL));
}

/* At once, so that it keeps its place among the notes on standard error. */
void print_text(char *text)
{
    fputs(text, stdout);
    fflush(stdout);
    g_free(text);
}

void print_json(json_t *object)
{
    print_text(file_text_of_json(object));
    json_decref(object);
}
