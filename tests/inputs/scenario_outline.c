#include "inputs/reference/outline.h"

#include <criterion/criterion.h>

Test(outline, every_key_has_a_type_or_a_shape)
{
    const unsigned nesting = FORM_SECTION | FORM_SECTIONS | FORM_NAMED_SECTIONS;
    g_autoptr(Outline) outline = outline_new();
    for (guint i = 0; i < outline->sections->len; i++) {
        const OutlineSection *section = outline->sections->pdata[i];
        for (guint j = 0; j < section->keys->len; j++) {
            const OutlineKey *key = section->keys->pdata[j];
            cr_expect(key->row->type != SETTING_OTHER || key->forms,
                      "%s needs a shape in inputs/reference/outline.c", key->row->key);
            cr_expect_eq(!key->section, !(key->forms & nesting), "%s", key->row->key);
        }
    }
}
