#include "inputs/text/text.h"
#include "inputs/yaml/file.h"
#include "inputs/yaml/yaml_tree.h"

#include <string.h>
#include <yaml.h>

/* Built on libyaml's events, since its loader has no limits and keeps duplicate keys. */
typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *input;
    Origin origin; /* Of the current event. */
    GHashTable *anchors;
    uint32_t value_count;
    GError **error;
} Parser;

static bool fail(const Parser *parser, const char *cause)
{
    return ORIGIN_FAIL(parser->origin, parser->error, "%s", cause);
}

static void move_to_line(Parser *parser, size_t line_index)
{
    parser->origin.line = parser->origin.authority == BY_COMMAND_LINE ? 0 : line_index + 1;
}

static const char *line_start(const Parser *parser, size_t line_index)
{
    const char *at = parser->input + text_mark_bytes(parser->input);
    for (size_t i = 0; i < line_index && *at; i++) {
        at += strcspn(at, "\r\n");
        at += *at == '\r';
        at += *at == '\n';
    }
    return at;
}

/* Whether the line with this index, or the one before, holds `part`. */
static bool is_near(const Parser *parser, size_t line_index, const char *part)
{
    const char *start = line_start(parser, line_index - (line_index > 0));
    return g_strstr_len(start, line_start(parser, line_index + 1) - start, part) != NULL;
}

static bool is_one_of(const Parser *parser, yaml_mark_t mark, const char *characters)
{
    const char *at = line_start(parser, mark.line);
    for (size_t column = 0; column < mark.column && *at; column++) {
        at = g_utf8_find_next_char(at, NULL);
    }
    return *at && strchr(characters, *at);
}

static const char *syntax_remedy(const Parser *parser)
{
    const yaml_parser_t *yaml = &parser->parser;
    const size_t line_index = yaml->problem_mark.line;
    /* The context's mark is then where the token begins. */
    const bool is_in_token = yaml->error == YAML_SCANNER_ERROR && yaml->context;
    const bool is_in_brackets = yaml->error == YAML_PARSER_ERROR &&
                                yaml->state >= YAML_PARSE_FLOW_SEQUENCE_FIRST_ENTRY_STATE &&
                                yaml->state <= YAML_PARSE_FLOW_MAPPING_EMPTY_VALUE_STATE;
    if (is_near(parser, line_index, "\u00A0")) {
        return "replace the no-break spaces, which come from pasting, with plain ones";
    }
    if (is_near(parser, line_index, "```")) {
        return "remove the lines of backticks";
    }
    if (is_in_token && is_one_of(parser, yaml->context_mark, ">|")) {
        return "put a value that starts with > or | in quotes";
    }
    if (is_in_token && (yaml->context_mark.index == yaml->problem_mark.index ||
                        is_one_of(parser, yaml->problem_mark, "\t"))) {
        return "indent with spaces, not tabs, and quote a value that starts with a symbol";
    }
    if (is_in_brackets || (is_in_token && is_one_of(parser, yaml->context_mark, "'\""))) {
        return "check the commas, and that each bracket and quote is closed";
    }
    return "check the indentation, and that a colon and a space follow each key";
}

static bool fail_syntax(Parser *parser)
{
    const yaml_parser_t *yaml = &parser->parser;
    g_assert(yaml->error != YAML_MEMORY_ERROR);
    g_autoptr(GString) cause = g_string_new(NULL);
    if (yaml->error == YAML_READER_ERROR) {
        size_t line_index = 0;
        for (size_t i = 0; i < yaml->problem_offset; i++) {
            line_index += parser->input[i] == '\n';
        }
        move_to_line(parser, line_index);
        g_string_printf(cause, "%s; save it as plain text in UTF-8", yaml->problem);
        return fail(parser, cause->str);
    }
    move_to_line(parser, yaml->problem_mark.line);
    g_string_printf(cause, "not valid YAML: %s", yaml->problem);
    if (parser->origin.line && yaml->context && yaml->context_mark.line < yaml->problem_mark.line) {
        g_string_append_printf(cause, " %s from line %zu", yaml->context,
                               yaml->context_mark.line + 1);
    }
    g_string_append_printf(cause, "; %s", syntax_remedy(parser));
    return fail(parser, cause->str);
}

static bool advance(Parser *parser)
{
    yaml_event_delete(&parser->event);
    if (!yaml_parser_parse(&parser->parser, &parser->event)) {
        return fail_syntax(parser);
    }
    move_to_line(parser, parser->event.start_mark.line);
    return true;
}

static bool admit_value(Parser *parser, int depth)
{
    if (depth > YAML_MAX_DEPTH) {
        return fail(parser, "nested more deeply than the limit of " G_STRINGIFY(YAML_MAX_DEPTH));
    }
    return ++parser->value_count <= YAML_MAX_VALUES ||
           fail(parser, "more values, with aliases expanded, than the limit of " G_STRINGIFY(
                            YAML_MAX_VALUES) "; use fewer nodes or aliases");
}

/* Copies, so that --set on one use of an anchor leaves the others alone. */
static bool copy_into(Parser *parser, Value *copy, const Value *original, int depth)
{
    value_become(copy, original->kind);
    copy->text = original->text;
    for (guint i = 0; i < value_count(original); i++) {
        const Value *item = value_at(original, i);
        Value *item_copy = value_add(copy, NULL, value_new(VALUE_EMPTY, item->origin));
        item_copy->key = item->key;
        if (!admit_value(parser, depth + 1) || !copy_into(parser, item_copy, item, depth + 1)) {
            return false;
        }
    }
    return true;
}

static const char *scalar_text(const Parser *parser)
{
    const char *text = (const char *)parser->event.data.scalar.value;
    if (parser->event.data.scalar.length > YAML_MAX_TEXT_BYTES) {
        fail(parser, "this is not a scenario or a node list: it has a text longer than the limit "
                     "of " G_STRINGIFY(YAML_MAX_TEXT_BYTES) " bytes");
        return NULL;
    }
    if (strlen(text) != parser->event.data.scalar.length) {
        fail(parser, "a text holds a zero byte; remove it");
        return NULL;
    }
    return text;
}

static bool parse_scalar(const Parser *parser, Value *value)
{
    const char *text = scalar_text(parser);
    if (!text) {
        return false;
    }
    if (parser->event.data.scalar.style != YAML_PLAIN_SCALAR_STYLE || !yaml_tree_is_null(text)) {
        value_become(value, VALUE_TEXT);
        value_set_text(value, text);
    }
    return true;
}

static bool parse_value(Parser *parser, Value *value, int depth);

static bool parse_list(Parser *parser, Value *list, int depth)
{
    value_become(list, VALUE_LIST);
    while (advance(parser)) {
        if (parser->event.type == YAML_SEQUENCE_END_EVENT) {
            return true;
        }
        Value *item = value_add(list, NULL, value_new(VALUE_EMPTY, parser->origin));
        if (!parse_value(parser, item, depth + 1)) {
            return false;
        }
    }
    return false;
}

/* Gives `map` the members of `source`, a map or a list of maps, that it does not have yet. */
static bool merge(Value *map, GHashTable *members, const Value *source, GError **error)
{
    if (!source->items) {
        return VALUE_FAIL(source, error, "only keys with values can be merged, as in <<: *name");
    }
    for (guint i = 0; i < value_count(source); i++) {
        Value *item = value_at(source, i);
        if (source->kind == VALUE_LIST) {
            if (!merge(map, members, item, error)) {
                return false;
            }
        } else if (g_hash_table_insert(members, (char *)item->key, item)) {
            item->parent = map;
            g_ptr_array_add(map->items, item);
        }
    }
    return true;
}

static bool parse_member(Parser *parser, Value *map, GHashTable *members, int depth)
{
    if (parser->event.type != YAML_SCALAR_EVENT) {
        return fail(parser, "a key must be a plain word; check the brackets and colons");
    }
    const char *key = scalar_text(parser);
    if (!key) {
        return false;
    }
    Value *member = value_add(map, key, value_new(VALUE_EMPTY, parser->origin));
    const Value *earlier = g_hash_table_lookup(members, key);
    g_hash_table_insert(members, (char *)member->key, member);
    if (earlier) {
        g_autofree char *place = value_place(earlier);
        return VALUE_FAIL(member, parser->error, "duplicate key, first given at %s; keep one",
                          place);
    }
    return advance(parser) && parse_value(parser, member, depth + 1);
}

static bool parse_map(Parser *parser, Value *map, int depth)
{
    value_become(map, VALUE_MAP);
    g_autoptr(GHashTable) members = g_hash_table_new(text_word_hash, text_word_equal);
    while (advance(parser)) {
        if (parser->event.type == YAML_MAPPING_END_EVENT) {
            Value *merged = g_hash_table_lookup(members, "<<");
            value_remove(merged);
            return !merged || merge(map, members, merged, parser->error);
        }
        if (!parse_member(parser, map, members, depth)) {
            return false;
        }
    }
    return false;
}

static bool parse_alias(Parser *parser, Value *value, int depth)
{
    const char *name = (const char *)parser->event.data.alias.anchor;
    const Value *original = g_hash_table_lookup(parser->anchors, name);
    if (!original) {
        return VALUE_FAIL(value, parser->error, "*%.60s needs an anchor &%.60s that ends above it",
                          name, name);
    }
    return copy_into(parser, value, original, depth);
}

/* Fills the empty `value` from the current event and those that belong to it. */
static bool parse_value(Parser *parser, Value *value, int depth)
{
    const yaml_event_t *event = &parser->event;
    if (!admit_value(parser, depth)) {
        return false;
    }
    g_autofree char *anchor = NULL;
    bool is_parsed = false;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        is_parsed = parse_scalar(parser, value);
        break;
    case YAML_SEQUENCE_START_EVENT:
        anchor = g_strdup((const char *)event->data.sequence_start.anchor);
        is_parsed = parse_list(parser, value, depth);
        break;
    case YAML_MAPPING_START_EVENT:
        anchor = g_strdup((const char *)event->data.mapping_start.anchor);
        is_parsed = parse_map(parser, value, depth);
        break;
    default:
        return parse_alias(parser, value, depth);
    }
    if (anchor) {
        g_hash_table_insert(parser->anchors, g_steal_pointer(&anchor), value);
    }
    return is_parsed;
}

/* A stray `---` at either end makes an empty document, which does no harm. */
static bool parse_stream(Parser *parser, Value *root)
{
    while (advance(parser)) {
        if (parser->event.type == YAML_STREAM_END_EVENT) {
            return true;
        }
        if (parser->event.type != YAML_DOCUMENT_START_EVENT) {
            continue;
        }
        const Origin origin = parser->origin;
        Value *document = root->kind == VALUE_EMPTY ? root : value_new(VALUE_EMPTY, origin);
        if (!advance(parser) || !parse_value(parser, document, 0)) {
            return false;
        }
        if (document != root && document->kind != VALUE_EMPTY) {
            return ORIGIN_FAIL(origin, parser->error,
                               "a second document starts here; remove the --- or split the file");
        }
    }
    return false;
}

bool yaml_tree_is_null(const char *text)
{
    return !*text || g_str_equal(text, "~") || g_ascii_strcasecmp(text, "null") == 0;
}

Value *yaml_tree_parse(const char *text, size_t length, Origin origin, GError **error)
{
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Parser parser = { .input = text, .origin = origin, .anchors = anchors, .error = error };
    yaml_parser_initialize(&parser.parser);
    yaml_parser_set_input_string(&parser.parser, (const unsigned char *)text, length);
    Value *root = value_new(VALUE_EMPTY, origin);
    const bool is_parsed = parse_stream(&parser, root);
    yaml_event_delete(&parser.event);
    yaml_parser_delete(&parser.parser);
    return is_parsed ? root : NULL;
}

Value *yaml_tree_read(Origin origin, GError **error)
{
    g_autoptr(GString) contents = file_read_whole(origin, error);
    return contents ? yaml_tree_parse(contents->str, contents->len, origin, error) : NULL;
}
