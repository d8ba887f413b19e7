#include "inputs/node_lists/potato.h"

#include <glib.h>

/* From coerce_query_limit in its web/lib/potato_mesh/application/queries/common.rb. */
#define DEFAULT_ROWS 200
#define MOST_ROWS 1000

char *potato_note_if_cut(size_t row_count, const char *route, const char *time_key)
{
    if (row_count == DEFAULT_ROWS) {
        return g_strdup_printf("it has exactly 200 rows, which is all that potato-mesh gives "
                               "unless asked, so it is probably cut short; save /api/%s?limit=1000",
                               route);
    }
    if (row_count == MOST_ROWS) {
        return g_strdup_printf(
            "it has exactly 1,000 rows, the most that potato-mesh gives at once, "
            "so older ones are probably missing; a recent server gives them for "
            "/api/%s?limit=1000&before=T, where T is the last row's %s, and "
            "`jq -s add` joins the files",
            route, time_key);
    }
    return NULL;
}
