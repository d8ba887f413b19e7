#include "tests/cli/shell.h"

#define BRIEFLY " --set duration=10m --set warm_up=0 --no-baseline"

Test(examples, each_is_listed_with_what_it_shows)
{
    shell(0, "A day in a town where everyone plays: what does the game cost the mesh?\n",
          "narasim examples | grep '^town '");
    shell(0, "",
          "narasim examples > list; grep -q '^validation/aloha ' list\n"
          "test $(grep -c '^[a-z][^ ]*  *[^ ]' list) = $(find " NARASIM_SOURCE_DIR
          "/scenarios -name '*.yaml' -not -path '*/conformance/*' | wc -l)");
}

Test(examples, a_name_runs_as_its_file_does_even_beside_a_folder_of_that_name)
{
    shell(0, "",
          "mkdir hiker; narasim run hiker --out hiker" BRIEFLY "\n"
          "narasim run " NARASIM_SOURCE_DIR "/scenarios/hiker.yaml --out file" BRIEFLY "\n"
          "diff -r hiker file");
}

Test(examples, none_runs_in_place_of_the_users_file)
{
    shell(2, "give just its name, town", "narasim run town.yaml");
    shell(2, "give just its name, town", "narasim run scenarios/town.yaml");
    shell(2, "neither a file nor an example", "narasim run twon");
    shell(2, "may mean your town.yaml", "cp s.yaml town.yaml; narasim run town");
    shell(0, "runs/small", "cp s.yaml town; narasim run town" BRIEFLY);
}
