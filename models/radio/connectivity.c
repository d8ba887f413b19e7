#include "models/radio/connectivity.h"

static Connectivity walk(const Links *links, const Station *stations, bool counts_links)
{
    const uint32_t count = links->station_count;
    g_autofree float *sensitivity_mw = g_new(float, count);
    g_autofree bool *is_found = g_new0(bool, count);
    g_autofree uint32_t *piece = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sensitivity_mw[i] = (float)from_db(stations[i].sensitivity_dbm);
    }

    Connectivity connectivity = { 0 };
    for (uint32_t first = 0; first < count; first++) {
        if (is_found[first]) {
            continue;
        }
        uint32_t size = 0;
        piece[size++] = first;
        is_found[first] = true;
        for (uint32_t visited = 0; visited < size; visited++) {
            const uint32_t from = piece[visited];
            const LinkRow *row = &links->rows[from];
            for (uint32_t i = 0; i < row->near_count; i++) {
                const uint32_t to = row->near[i].receiver;
                const bool is_counted = counts_links && from < to;
                /* The way back is in another row, which makes it the costly part. */
                if ((is_found[to] && !is_counted) || row->near[i].signal_mw < sensitivity_mw[to] ||
                    links_signal_mw(links, to, from) < sensitivity_mw[from]) {
                    continue;
                }
                connectivity.links += is_counted;
                if (!is_found[to]) {
                    is_found[to] = true;
                    piece[size++] = to;
                }
            }
        }
        connectivity.pieces++;
        connectivity.largest_piece = MAX(connectivity.largest_piece, size);
    }
    return connectivity;
}

Connectivity connectivity_measure(const Links *links, const Station *stations)
{
    return walk(links, stations, true);
}

Connectivity connectivity_of_pieces(const Links *links, const Station *stations)
{
    return walk(links, stations, false);
}
