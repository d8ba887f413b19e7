/* What users stored with a release opens whole. tests/released/make made the archive. */
#include "tests/cli/shell.h"

#define RUN_FOLDERS "folders/{twin,seeds,terrain,comparison/before,comparison/after}"
#define BRIEFLY " --set duration=1m --set warm_up=0 --no-baseline "

static void unpack(void)
{
    shell(0, "", "tar -xf " NARASIM_SOURCE_DIR "/tests/released/e23d6dc.tar.gz");
}

TestSuite(released, .init = unpack);

Test(released, every_shipped_scenario_runs)
{
    shell(0, "ran 34\n",
          "for file in $(find scenarios -name '*.yaml'); do\n"
          "  narasim run $file" BRIEFLY "--out r > /dev/null; count=$((count + 1))\n"
          "done; echo ran $count");
}

Test(released, every_stored_scenario_runs_with_its_nodes)
{
    shell(0, "",
          "for folder in " RUN_FOLDERS "; do narasim run $folder/scenario.yaml --out r\n"
          "  cut -d, -f1 r/nodes.csv > names; cut -d, -f1 $folder/nodes.csv | cmp - names\n"
          "  grep '\"run.duration_s\"' r/summary.json > duration\n"
          "  grep -Ff duration $folder/summary.json\n"
          "done");
}

Test(released, the_markdown_has_every_sentence_and_row_that_the_release_printed)
{
    shell(
        0, "",
        "words() { tr -d '*#' | sed -E 's/ *\\|[ |]*/|/g; s/^ //; /^[|:-]*$/d; /Game off.Game "
        "on.Cost/d'; }\n"
        "for name in twin seeds terrain sweep; do\n"
        "  narasim report folders/$name --markdown | words > now; words < printed/$name.md > then\n"
        "  grep -q '^|' then; while read -r line; do grep -qF -e \"$line\" now; done < then\n"
        "done");
}

Test(released, the_page_holds_all_the_stored_data)
{
    const char *const folders[] = { "twin", "seeds", "terrain", "sweep", "comparison/after" };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *script =
            g_strdup_printf("cp -r folders/%s r; narasim report r; mv r/report.json stored.json\n"
                            "sed -n 's|.*<script[^>]*application/json[^>]*>||p' r/report.html |\n"
                            "  sed 's|</script>.*||' > shown.json; rm -r r",
                            folders[i]);
        shell(0, "", script);
        g_autofree char *stored_path = test_scratch_path("stored.json");
        g_autofree char *shown_path = test_scratch_path("shown.json");
        json_auto_t *stored = json_load_file(stored_path, 0, NULL);
        json_auto_t *shown = json_load_file(shown_path, 0, NULL);
        cr_assert_gt(json_object_size(stored), 0);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(stored, key, value)
        {
            cr_expect(json_equal(value, json_object_get(shown, key)), "%s: %s", folders[i], key);
        }
    }
}

Test(released, a_folder_that_is_written_over_is_moved_aside_whole)
{
    shell(0, "moved to comparison.earlier-1",
          "cp -r folders stored; cd folders\n"
          "for name in twin seeds terrain; do narasim run $name/scenario.yaml" BRIEFLY
          "--out $name\n"
          "  diff -r ../stored/$name $name.earlier-1; done\n"
          "narasim compare ../village.yaml" BRIEFLY "--seeds 2 --out comparison\n"
          "diff -r ../stored/comparison comparison.earlier-1\n"
          "narasim sweep ../village.yaml" BRIEFLY "--vary seed=1,2 --out sweep\n"
          "diff -r -x parts ../stored/sweep sweep.earlier-1\n"
          "for part in ../stored/sweep/parts/*; do cmp $part sweep.earlier-1/parts/${part##*/}; "
          "done");
}

/* Which of the two depends on whether the simulation has changed since. */
Test(released, a_run_is_repeated_or_said_to_need_its_own_build)
{
    shell(0, "",
          "shows() { local status=0; narasim \"${@:3}\" > said 2>&1 || status=$?; cat said\n"
          "  if test $status = 2; then grep -q 'Use the build of narasim that made it' said\n"
          "  else test $status = $1; grep -q \"$2\" said; fi; }\n"
          "for folder in " RUN_FOLDERS "; do\n"
          "  shows 0 ' n-1 ' trace $folder --node n-1 --all; shows 0 █ screen $folder --node n-1\n"
          "done\n"
          "shows 1 'hop_limit: 3 < > 1' diff folders/comparison/{before,after}");
}
