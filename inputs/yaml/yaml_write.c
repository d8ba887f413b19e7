#include "inputs/yaml/yaml_tree.h"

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

/* The emitter takes the event. */
static void emit(yaml_emitter_t *emitter, yaml_event_t *event)
{
    const bool is_written = yaml_emitter_emit(emitter, event);
    g_assert(is_written);
}

static void emit_text(yaml_emitter_t *emitter, const char *text)
{
    yaml_event_t event = { 0 };
    yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, true, true,
                                 yaml_tree_is_null(text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                                         : YAML_ANY_SCALAR_STYLE);
    emit(emitter, &event);
}

static void emit_value(yaml_emitter_t *emitter, const Value *value)
{
    if (!value->items) {
        emit_text(emitter, value->text);
        return;
    }
    const bool is_list = value->kind == VALUE_LIST;
    const bool is_flow = fits_one_line(value);
    yaml_event_t event;
    if (is_list) {
        yaml_sequence_start_event_initialize(&event, NULL, NULL, true,
                                             is_flow ? YAML_FLOW_SEQUENCE_STYLE
                                                     : YAML_BLOCK_SEQUENCE_STYLE);
    } else {
        yaml_mapping_start_event_initialize(
            &event, NULL, NULL, true, is_flow ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    }
    emit(emitter, &event);
    for (guint i = 0; i < value_count(value); i++) {
        if (!is_list) {
            emit_text(emitter, value_at(value, i)->key);
        }
        emit_value(emitter, value_at(value, i));
    }
    emit(emitter,
         &(yaml_event_t){ .type = is_list ? YAML_SEQUENCE_END_EVENT : YAML_MAPPING_END_EVENT });
}

/* By events: a yaml_document_t would copy the whole tree first. */
char *yaml_tree_write(const Value *root)
{
    GString *output = g_string_new(NULL);
    yaml_emitter_t emitter;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, output);
    yaml_emitter_set_unicode(&emitter, true);
    yaml_emitter_set_width(&emitter, -1);

    yaml_event_t event;
    yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING);
    emit(&emitter, &event);
    yaml_document_start_event_initialize(&event, NULL, NULL, NULL, true);
    emit(&emitter, &event);
    emit_value(&emitter, root);
    yaml_document_end_event_initialize(&event, true);
    emit(&emitter, &event);
    yaml_emitter_delete(&emitter);
    return g_string_free(output, FALSE);
}
