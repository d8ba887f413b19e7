#include "experiments/folders/files.h"
#include "packaging/generate/generate.h"

int main(int argc, char **argv)
{
    if (argc != 3) {
        g_printerr("Usage: narasim-generate MAN_TEMPLATE FOLDER\n");
        return 2;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *template = NULL;
    g_autofree char *page =
        g_file_get_contents(argv[1], &template, NULL, &error) ? man_page(template) : NULL;
    json_auto_t *schema = scenario_schema();
    g_autofree char *json = file_text_of_json(schema);
    if (!page || !file_write_in(argv[2], "narasim.1", page, &error) ||
        !file_write_in(argv[2], "scenario.schema.json", json, &error)) {
        g_printerr("narasim-generate: %s\n", error->message);
        return 3;
    }
    return 0;
}
