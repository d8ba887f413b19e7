#include "analysis/report/page.h"

#include "analysis/formats/values.h"
#include "analysis/report/assets.h"
#include "inputs/text/text.h"

#define DATA_FORMAT 1

static const char *find_asset(const char *name)
{
    const Asset *asset = assets;
    while (asset->name && !g_str_equal(asset->name, name)) {
        asset++;
    }
    return asset->text;
}

static const char *page_of(const json_t *data)
{
    return json_string_value(json_object_get(data, "page"));
}

json_t *page_data_new(const char *page, const char *title)
{
    return json_pack("{si ss ss so s[]}", "format", DATA_FORMAT, "version", NARASIM_VERSION, "page",
                     page, "title", value_taking_text(text_printable(title)), "tables");
}

bool page_data_is_known(const json_t *data)
{
    g_autofree char *main = g_strconcat(page_of(data), "/main.js", NULL);
    return json_integer_value(json_object_get(data, "format")) == DATA_FORMAT && main &&
           find_asset(main) && json_is_string(json_object_get(data, "title"));
}

char *page_data_to_text(const json_t *data, const char *members)
{
    g_autofree char *json = json_dumps(data, REPORT_JSON_STYLE);
    GString *text = g_string_append_c(g_string_new(json), '\n');
    if (members) {
        /* Quotation marks within a text are escaped, so this can only be the key. */
        g_string_replace(text, "\"" PAGE_MEMBERS_KEY "\":null", members, 1);
    }
    return g_string_free(text, FALSE);
}

/* With no "<" left in it, nothing in the data can end its element. */
static void add_data(GString *html, const char *text)
{
    for (const char *mark; (mark = strchr(text, '<')); text = mark + 1) {
        g_string_append(g_string_append_len(html, text, mark - text), "\\u003c");
    }
    g_string_append(html, text);
}

/* An import map of data: addresses lets the modules import each other within one file. */
static void add_modules(GString *html, const json_t *data)
{
    g_autofree char *own = g_strconcat(page_of(data), "/", NULL);
    const char *separator = "";
    for (const Asset *asset = assets; asset->name; asset++) {
        if (g_str_has_suffix(asset->name, ".js") &&
            (g_str_has_prefix(asset->name, own) || !strchr(asset->name, '/'))) {
            g_autofree char *code = g_base64_encode((const void *)asset->text, strlen(asset->text));
            g_string_append_printf(html, "%s\"page/%s\": \"data:text/javascript;base64,%s\"",
                                   separator, asset->name, code);
            separator = ",\n";
        }
    }
}

static void add_escaped(GString *html, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(html, escaped);
}

static void fill(GString *html, const char *slot, const json_t *data, const char *data_text)
{
    if (g_str_equal(slot, "data")) {
        add_data(html, data_text);
    } else if (g_str_equal(slot, "modules")) {
        add_modules(html, data);
    } else if (g_str_equal(slot, "markdown")) {
        g_autofree char *markdown = page_to_markdown(data);
        add_escaped(html, markdown);
    } else if (g_str_has_suffix(slot, ".txt")) {
        add_escaped(html, find_asset(slot));
    } else if (find_asset(slot)) {
        /* A browser's tools would fetch a library's source map, if its address had a name. */
        g_autoptr(GString) code = g_string_new(find_asset(slot));
        g_string_replace(code, "# sourceMappingURL=", " ", 1);
        g_string_append(html, code->str);
    } else {
        add_escaped(html, json_string_value(json_object_get(data, slot)));
    }
}

char *page_to_html(const json_t *data, const char *data_text)
{
    GString *html = g_string_new(NULL);
    /* Every second part names a slot. */
    g_auto(GStrv) parts = g_strsplit(find_asset("shell.html"), "@@", -1);
    for (guint i = 0; parts[i]; i++) {
        if (i % 2) {
            fill(html, parts[i], data, data_text);
        } else {
            g_string_append(html, parts[i]);
        }
    }
    return g_string_free(html, FALSE);
}
