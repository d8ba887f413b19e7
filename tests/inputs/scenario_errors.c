/* Bad input is refused with its place, its cause and a remedy. */
#include "tests/inputs/scenario_support.h"

#include <unistd.h>

typedef struct {
    const char *input;
    const char *message;
} Case;

/* Each input starts on line 2, below a valid node. */
static void assert_each_refused(const Case *cases)
{
    for (; cases->input; cases++) {
        g_autofree char *yaml = g_strconcat(ONE_NODE, cases->input, NULL);
        assert_refused(yaml, NULL, cases->message);
    }
}

Test(scenario_errors, keys)
{
    assert_each_refused((const Case[]){
        { "radio:\n  hop_limt: 3",
          "test.yaml:3: radio.hop_limt: unknown key; did you mean hop_limit?" },
        { "duartion: 1h", "did you mean duration?" },
        { "propagation: { shadowing: 3 }", "did you mean shadowing_db?" },
        { "nara: { govenor: true }", "nara.govenor: unknown key; did you mean governor?" },
        { "hop_limit: 3", "it belongs under radio" },
        { "radio: { power: 20 }", "did you mean power_dbm?" },
        { "reception: { zzz: 1 }", "expected interference, capture_db," },
        { "radio.hop_limit: 3", "is written as a: { b: 1 }" },
        { "radio: { hop_limit:3 }", "put a space after the colon" },
        { "seed: 1\nSeed: 2", "test.yaml:3: Seed: duplicate key, first given at" },
        { "radio: LONG_FAST", "radio: expected keys with values" },
        { "\"\\e[2J\": 1", "\\x1b[2J: unknown key" },
        { 0 },
    });
}

Test(scenario_errors, values)
{
    assert_each_refused((const Case[]){
        { "radio: { hop_limit: 8 }",
          "test.yaml:2: radio.hop_limit: cannot be \"8\"; expected a whole number from 0 to 7" },
        { "radio: { hop_limit: 2.5 }", "expected a whole number" },
        { "radio: { hop_limit: 0x2 }", "expected a whole number" },
        { "radio: { hop_limit: [1] }", "takes a single value" },
        { "radio: { preset: LONG_FSAT }", "did you mean LONG_FAST?" },
        { "traffic: { text_every: nevr }", "did you mean never?" },
        { "traffic: { text_bytes: 201 }", "from 1 to 200" },
        { "traffic: { background: maybe }", "expected true or false" },
        { "seed:", "seed: has no value" },
        { "seed: -1", "expected a whole number" },
        { "propagation: { fading_db: nan }", "expected a number" },
        { "propagation: { fading_db: .inf }", "expected a number" },
        { "radio: { power_dbm: 1e999 }", "expected a number" },
        { "propagation:\n  fading_db: 1,5", "decimals take a point" },
        { "propagation: { fading_db: 1,5 }", "decimals take a point" },
        { "duration: 367d", "from 1s to 366d" },
        { "duration: 1h30", "written like" },
        { "duration: 30m1h", "written like" },
        { "duration: 5km", "written like" },
        { "duration: -1h", "expected a duration" },
        { "defaults: { height: 2h }", "expected a length" },
        { "name: \"a\\nb\"", "\"a\\x0ab\"; expected a name" },
        { "defaults: { board: rak4613 }", "did you mean rak4631?" },
        { "expect: { a.b: about 5 }", "expect.a.b: expected <, <=" },
        { 0 },
    });
}

Test(scenario_errors, settings_that_disagree)
{
    assert_each_refused((const Case[]){
        { "propagation: { exponent: 3 }", "the suburban model has no use for it" },
        { "radio: { slot: 2 }", "the last slot of LONG_FAST in EU_868 is 1" },
        { "radio: { rebroadcast: NONE }\ndefaults: { role: ROUTER }", "refuses NONE for a ROUTER" },
        { "duration: 300d\nsample_every: 1s", "more steps than the limit" },
        { "defaults: { awake_ma: 1 }", "includes bluetooth_ma" },
        { "boards: { x: { like: y }, y: { like: x } }", "goes round in a circle" },
        { "boards: { x: { battery_mah: 5 } }", "or a base such as like: heltec-v3" },
        { 0 },
    });
}

Test(scenario_errors, events_and_links)
{
    assert_each_refused((const Case[]){
        { "events: [{ at: 1h, nodes: a }]", "events.1: do is missing" },
        { "events: [{ nodes: a, do: wipe }]", "at is missing" },
        { "events: [{ at: 1h, nodes: a, do: rebot }]", "did you mean reboot?" },
        { "events: [{ at: 1h, nodes: alll, do: wipe }]", "did you mean all?" },
        { "events: [{ at: 1h, nodes: a, do: noise }]", "noise_db is missing" },
        { "events: [{ at: 1h, nodes: a, do: wipe, noise_db: 3 }]", "noise_db: unknown key" },
        { "events: [{ at: 1h, nodes: a, do: traffic }]", "changes nothing" },
        { "events: [{ at: 9d, nodes: a, do: traffic, text_bytes: 0 }]", "from 1 to 200" },
        { "events: [{ at: 1h, nodes: a, do: text, to: a }]", "cannot write to itself" },
        { "links: [{ from: a, to: a, loss_db: 1 }]", "links a node to itself" },
        { "links: [{ from: a, to: a }]", "give either a loss" },
        { "links: [{ from: a, to: a, loss_db: 1, cut: true }]", "give either a loss" },
        { 0 },
    });
}

Test(scenario_errors, yaml)
{
    assert_each_refused((const Case[]){
        { "---\nseed: 2", "test.yaml:2: a second document" },
        { "radio:\n\thop_limit: 2", "test.yaml:3: not valid YAML" },
        { "expect:\n  a.b: > 50", "starts with > or | in quotes" },
        { "radio: { hop_limit: 2\nseed: 1", "from line 2" },
        { "radio: { hop_limit: 2\nseed: 1", "each bracket and quote is closed" },
        { "waive: [a,, b]", "check the commas" },
        { "name: \"open", "each bracket and quote is closed" },
        { "name: @home", "quote a value that starts with a symbol" },
        { "seed: 1\n\tname: a", "indent with spaces" },
        { "expect:\r\n  åäö: > 50", "starts with > or | in quotes" },
        { "radio:\n    \"hop_limit\": 2\n  slot: 1", "check the indentation" },
        { "name: caf\xE9 au lait", "test.yaml:2: invalid trailing UTF-8 octet; save it as" },
        { "name: \"a\\0b\"", "zero byte" },
        { "radio: &self { <<: *self }", "needs an anchor &self that ends above it" },
        { "seed:\u00A02\nname: x", "replace the no-break spaces" },
        { "```", "remove the lines of backticks" },
        { "radio: { <<: 5 }", "only keys with values can be merged" },
        { 0 },
    });
}

Test(scenario_errors, nodes)
{
    const Case cases[] = {
        { "", "nodes is missing" },
        { "just words", "expected keys with values" },
        { "nodes: [{ count: 0, area: 1km }]", "needs at least one node" },
        { "nodes: [{ name: a, count: -3, area: 1km }]", "nodes.a.count: cannot be \"-3\"" },
        { "nodes: [{ count: 3 }]", "has no place" },
        { "nodes: [{ at: [1,5km, 2km] }]", "expected two lengths" },
        { "nodes: [{ area: [-1, 2] }]", "expected a length from 0" },
        { "nodes: [{ area: 1km, radius: 1km }]", "give only one of" },
        { "nodes: [{ name: a, count: 2, area: 1 }, { name: A-2, area: 1 }]", "A-2 is taken" },
        { "nodes: [{ name: All, area: 1 }]", "stands for every node" },
        { "nodes: [{ file: absent.yaml }]", "absent.yaml: cannot be read: No such file" },
        { "0: { x: 1, y: 2 }", "give it after --nodes" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(cases[i].input, NULL, cases[i].message);
    }
}

Test(scenario_errors, overrides)
{
    const Case cases[] = {
        { "seed", "--set: \"seed\" is not KEY=VALUE" },
        { "seed=", "is not KEY=VALUE" },
        { "radio.hop_limit=9", "--set: radio.hop_limit: cannot be \"9\"" },
        { "radoi.hop_limit=1", "--set: radoi: unknown key; did you mean radio?" },
        { "nodes.b.count=1", "--set: nodes.b: no such entry; expected a" },
        { "nodes.a.name.x=1", "takes a single value, so it has no key x" },
        { "nodes.a.at=[1,", "nodes.a.at: --set: not valid YAML" },
        { "sede=null", "did you mean seed?" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_refused(ONE_NODE, SET(cases[i].input), cases[i].message);
    }
}

Test(scenario_errors, limits)
{
    assert_refused("nodes: [{ count: 20000, area: 1km }, { area: 1km }]", NULL,
                   "more nodes than the limit of 20000");
    assert_refused("nodes: [{ count: 1001, area: 1km }]\nlinks: [{ from: all, to: all, cut: yes }]",
                   NULL, "pass the limit of 1000000");

    g_autofree char *brackets = g_strnfill(100000, '[');
    assert_refused(brackets, NULL, "nested more deeply than the limit");

    g_autoptr(GString) laughs = g_string_new("anchors:\n- &a0 ha\n");
    for (int i = 0; i < 25; i++) {
        g_string_append_printf(laughs, "- &a%d [*a%d, *a%d, *a%d]\n", i + 1, i, i, i);
    }
    assert_refused(laughs->str, NULL, "more values, with aliases expanded, than the limit");

    g_autofree char *huge = test_scratch_file("huge.yaml", "");
    cr_assert_eq(truncate(huge, (256 << 20) + 1), 0);
    assert_refused("nodes: [{ file: huge.yaml }]", NULL, "larger than the limit of 256 MB");
}
