#include "sim/scenario/yaml_tree.h"

#include <yaml.h>

static int append_output(void *output, unsigned char *bytes, size_t length)
{
    g_string_append_len(output, (const char *)bytes, (gssize)length);
    return 1;
}

static bool is_list_of_maps(const Value *value)
{
    return value->kind == VALUE_LIST && value_count(value) && value_at(value, 0)->kind == VALUE_MAP;
}

static bool fits_one_line(const Value *value)
{
    if (value->kind == VALUE_LIST) {
        return !is_list_of_maps(value) && g_strcmp0(value->key, "notes") != 0;
    }
    for (guint i = 0; i < value_count(value); i++) {
        if (is_list_of_maps(value_at(value, i))) {
            return false;
        }
    }
    return value->parent && value->parent->kind == VALUE_LIST;
}

static int add_text(yaml_document_t *document, const char *text)
{
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1,
                                    yaml_tree_is_null(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                            : YAML_ANY_SCALAR_STYLE);
}

static int add_value(yaml_document_t *document, const Value *value)
{
    if (!value->items) {
        return add_text(document, value->text);
    }
    const bool is_flow = fits_one_line(value);
    const int node =
        value->kind == VALUE_LIST
            ? yaml_document_add_sequence(
                  document, NULL, is_flow ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE)
            : yaml_document_add_mapping(
                  document, NULL, is_flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    for (guint i = 0; i < value_count(value); i++) {
        const Value *item = value_at(value, i);
        const int item_node = add_value(document, item);
        if (value->kind == VALUE_LIST) {
            yaml_document_append_sequence_item(document, node, item_node);
        } else {
            yaml_document_append_mapping_pair(document, node, add_text(document, item->key),
                                              item_node);
        }
    }
    return node;
}

char *yaml_tree_write(const Value *root)
{
    yaml_document_t document;
    yaml_document_initialize(&document, NULL, NULL, NULL, true, true);
    add_value(&document, root);

    GString *output = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, output);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);
    const bool is_written = yaml_emitter_dump(&emitter, &document); /* Deletes the document. */
    g_assert(is_written);
    yaml_emitter_delete(&emitter);
    return g_string_free(output, FALSE);
}
