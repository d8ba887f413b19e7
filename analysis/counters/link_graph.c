#include "analysis/counters/link_graph.h"

LinkGraph *link_graph_new(uint32_t node_count)
{
    LinkGraph *graph = g_new(LinkGraph, 1);
    *graph = (LinkGraph){ .node_count = node_count,
                          .spatial_indexes = g_new(uint32_t, node_count),
                          .nodes = g_new(uint32_t, node_count),
                          .rows = g_new0(HearerRow, node_count),
                          .relays = g_new0(uint64_t, node_set_words(node_count)) };
    for (uint32_t i = 0; i < node_count; i++) {
        graph->spatial_indexes[i] = graph->nodes[i] = i;
    }
    return graph;
}

void link_graph_free(LinkGraph *graph)
{
    for (uint32_t spatial_index = 0; spatial_index < graph->node_count; spatial_index++) {
        g_free(graph->rows[spatial_index].words);
    }
    g_free(graph->spatial_indexes);
    g_free(graph->nodes);
    g_free(graph->rows);
    g_free(graph->relays);
    g_free(graph);
}

void link_graph_take(LinkGraph *graph, const Record *record)
{
    const LinksRecord *links = &record->links;
    HearerRow *row = &graph->rows[links->spatial_index];
    graph->spatial_indexes[record->node] = links->spatial_index;
    graph->nodes[links->spatial_index] = record->node;
    if (links->relays) {
        node_set_add(graph->relays, links->spatial_index);
    }
    row->count = links->is_continued ? row->count : 0;
    row->words = g_renew(Hearers, row->words, row->count + LINKS_RECORD_WORDS);
    for (int i = 0; i < LINKS_RECORD_WORDS && links->hearers[i]; i++) {
        row->words[row->count++] = (Hearers){ links->words[i], links->hearers[i] };
    }
}

bool link_graph_has(const LinkGraph *graph, uint32_t from_index, uint32_t to_index)
{
    const HearerRow *row = &graph->rows[from_index];
    for (const Hearers *hearers = row->words; hearers < row->words + row->count; hearers++) {
        if (hearers->word == to_index / 64) {
            return hearers->bits >> to_index % 64 & 1;
        }
    }
    return false;
}
