#include "inputs/load/libraries.h"

#include "inputs/load/overrides.h"
#include "inputs/settings/firmware.h"
#include "inputs/settings/nara.h"
#include "inputs/text/text.h"

static bool names_code(const Value *value)
{
    if (!value->key || !*value->text) {
        return false;
    }
    return (text_same_word(value->key, "core") && !text_same_word(value->text, BUILT_IN_CORE)) ||
           (text_same_word(value->key, "firmware") && !firmware_is_version(value->text));
}

const Value *libraries_find(const Value *tree, bool only_of_files)
{
    if (names_code(tree)) {
        return only_of_files && tree->origin.authority == BY_COMMAND_LINE ? NULL : tree;
    }
    const Value *found = NULL;
    for (guint i = 0; !found && i < value_count(tree); i++) {
        found = libraries_find(value_at(tree, i), only_of_files);
    }
    return found;
}

static bool refuse(const Value *library, const Value *blamed, GError **error)
{
    return !library ||
           VALUE_FAIL(blamed, error,
                      "%s would be loaded as code, and run with your rights; if you trust it and "
                      "this file, add " ALLOW_CODE,
                      library->text);
}

bool libraries_refuse(const Value *tree, GError **error)
{
    const Value *library = libraries_find(tree, true);
    return refuse(library, library, error);
}

/* It is applied to an empty tree, so that it is read exactly as it will be in earnest. */
bool libraries_refuse_assignment(const char *assignment, const Value *source, GError **error)
{
    Loader scratch = { .root = value_new(VALUE_MAP, source->origin),
                       .arena = source->origin.arena };
    return override_apply(&scratch, assignment, error) &&
           refuse(libraries_find(scratch.root, false), source, error);
}
