import re

from installed import BRIEFLY, BUILD, CHECKOUT, DEB, PREFIX, InstalledTest


class Package(InstalledTest):
    def test_it_depends_on_libraries_and_on_nothing_that_builds(self):
        depends = self.shell('dpkg-deb --field "$DEB" Depends', DEB=DEB)
        for library in ("libsimgrid", "libglib2.0", "libcsv", "libgsl"):
            self.assertIn(library, depends)
        self.assertNotIn("-dev", depends)

    def test_it_is_stripped_and_carries_the_notices_of_what_it_embeds(self):
        self.assertNotIn("not stripped", self.shell(f"file {PREFIX}/bin/* {PREFIX}/lib/*/*/*.so"))
        notices = (PREFIX / "share/doc/narasim/copyright").read_text()
        for holder in ("Chart.js Contributors", "Agafonkin", "Aimonen"):
            self.assertIn(holder, notices)

    def test_an_example_with_a_side_file_runs_and_its_folder_names_no_path(self):
        self.assertIn(f"cp -r {PREFIX}/share/narasim/scenarios .", self.shell("narasim examples"))
        self.shell(f"narasim run hiker {BRIEFLY}; rm runs/hiker/report.html")
        self.shell(f"narasim report runs/hiker; grep -rF {PREFIX} runs && exit 9; test $? = 1")
        self.assertIn("Leaflet", (self.folder / "runs/hiker/report.html").read_text())

    def test_a_core_builds_against_the_headers_and_is_compared_with_the_default(self):
        output = self.shell(
            'cp "$SOURCE" mine.c; cc -shared -fPIC $(pkg-config --cflags nara) mine.c -o mine.so\n'
            f"narasim compare valley {BRIEFLY} --seeds 2 --gate nodes.count --all "
            "--before core=$(pkg-config --variable core nara) --change core=mine.so",
            SOURCE=CHECKOUT / "tests/cores/pushy.c",
            PKG_CONFIG_PATH=PREFIX / "share/pkgconfig",
        )
        self.assertIn("airtime.nara_s", output)

    def test_the_manual_is_found_and_its_links_lead_to_files(self):
        manual = PREFIX / "share/doc/narasim"
        self.assertIn(f"The manual is in {manual}/docs", self.shell("narasim --help"))
        links = [
            page.parent / target
            for page in manual.rglob("*.md")
            for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
        ]
        self.assertIn(manual / "docs/settings.md", links)
        links.append(manual / "scenarios/town.yaml")
        self.assertEqual([link for link in links if not link.exists()], [])

    def test_the_man_page_has_every_option_of_help_and_no_warnings(self):
        self.assertEqual(self.shell("man --warnings=w narasim >page", MANWIDTH="80"), "")
        page = (self.folder / "page").read_text()
        commands = re.findall(r"(?m)^  (\w+) ", self.shell("narasim --help"))
        self.assertIn("run", commands)
        for command in commands:
            self.assertIn(f"   narasim {command}", page)
            for option in re.findall(r"(?m)^  (--[\w-]+)", self.shell(f"narasim {command} -h")):
                self.assertRegex(page, rf"(?m)^ +{option}\b")


class CMakeInstall(InstalledTest):
    def test_a_staged_tree_works_after_it_is_moved(self):
        output = self.shell(
            'DESTDIR=$PWD/stage cmake --install "$BUILD" --prefix /opt/x >/dev/null\n'
            "mv stage/opt/x 'new place'; ln -s 'new place/bin/narasim' link\n"
            f"./link run hiker {BRIEFLY} >/dev/null; ./link examples; ./link init",
            BUILD=BUILD,
        )
        self.assertIn(f"'{self.folder}/new place/share/narasim/scenarios'", output)
        schema = f"file://{self.folder}/new%20place/share/narasim/scenario.schema.json"
        self.assertIn(schema, output)
