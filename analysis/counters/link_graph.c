#include "analysis/counters/link_graph.h"

LinkGraph *link_graph_new(uint32_t node_count)
{
    LinkGraph *graph = g_new(LinkGraph, 1);
    *graph = (LinkGraph){ .node_count = node_count,
                          .seats = g_new(uint32_t, node_count),
                          .nodes = g_new(uint32_t, node_count),
                          .rows = g_new0(HearerRow, node_count),
                          .relays = g_new0(uint64_t, node_set_words(node_count)) };
    for (uint32_t i = 0; i < node_count; i++) {
        graph->seats[i] = graph->nodes[i] = i;
    }
    return graph;
}

void link_graph_free(LinkGraph *graph)
{
    for (uint32_t seat = 0; seat < graph->node_count; seat++) {
        g_free(graph->rows[seat].words);
    }
    g_free(graph->seats);
    g_free(graph->nodes);
    g_free(graph->rows);
    g_free(graph->relays);
    g_free(graph);
}

void link_graph_take(LinkGraph *graph, const Record *record)
{
    const LinksRecord *links = &record->links;
    HearerRow *row = &graph->rows[links->seat];
    graph->seats[record->node] = links->seat;
    graph->nodes[links->seat] = record->node;
    if (links->relays) {
        node_set_add(graph->relays, links->seat);
    }
    row->count = links->is_continued ? row->count : 0;
    row->words = g_renew(Hearers, row->words, row->count + LINKS_RECORD_WORDS);
    for (int i = 0; i < LINKS_RECORD_WORDS && links->hearers[i]; i++) {
        row->words[row->count++] = (Hearers){ links->words[i], links->hearers[i] };
    }
}

bool link_graph_has(const LinkGraph *graph, uint32_t from_seat, uint32_t to_seat)
{
    const HearerRow *row = &graph->rows[from_seat];
    for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
        if (hearers->word == to_seat / 64) {
            return hearers->bits >> to_seat % 64 & 1;
        }
    }
    return false;
}
