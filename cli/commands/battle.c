#include "cli/common/output.h"
#include "cli/options/command.h"
#include "inputs/text/error.h"
#include "sim/nara/search/search.h"

#define TEXT_MAX_BYTES 127
#define ZERO_BITS 16
#define TRIES 100000

typedef struct {
    const char *text;
    bool json;
} Options;

static const Option table[] = {
    { "text", "TEXT", "What is hashed before the counter", INTO(Options, text) },
    { "json", NULL, "Print the counter and its digest as JSON", INTO(Options, json) },
    { 0 },
};

static bool battle(const void *given, G_GNUC_UNUSED const char *const *arguments, GError **error)
{
    const Options *options = given;
    const char *text = options->text;
    if (!text) {
        return bad_input(error, "give the text, as in --text 123/456/4359109c/");
    }
    if (strlen(text) > TEXT_MAX_BYTES) {
        return bad_input(error, "--text has %zu bytes; a move holds at most %d", strlen(text),
                         TEXT_MAX_BYTES);
    }
    const uint32_t counter =
        search_find(hash_kernel_chosen(), &(NaraSearch){ text, strlen(text), 1, TRIES, ZERO_BITS });

    g_autofree char *hashed = g_strdup_printf("%s%u", text, counter);
    g_autofree char *digest =
        counter ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, hashed, -1) : NULL;
    if (options->json) {
        print_json(json_pack("{si ss?}", "counter", (int)counter, "digest", digest));
    } else if (counter) {
        print_line("Counter %u: the SHA-256 of %s is %s", counter, hashed, digest);
    } else {
        print_line("Counter 0: no match in %d tries, so this side gives up", TRIES);
    }
    return true;
}

const Command battle_command = {
    .name = "battle",
    .summary = "Find the counter that a battle's text gives.",
    .example = "--text 123/456/4359109c/",
    .options = table,
    .options_bytes = sizeof(Options),
    .run = battle,
};
