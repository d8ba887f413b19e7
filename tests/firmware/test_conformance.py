from harness import CHECKOUT, REAL, FirmwareTest, needs_module

SCENARIOS = set((CHECKOUT / "scenarios/conformance").glob("*.yaml"))
OF_THE_GAME = {path for path in SCENARIOS if path.name.startswith("game-")}


class Conformance(FirmwareTest):
    def check(self, paths):
        self.assertTrue(paths)
        self.narasim("check", *sorted(paths), *REAL, "--jobs", "1")

    def test_the_mesh_does_what_was_recorded(self):
        self.check(SCENARIOS - OF_THE_GAME)

    @needs_module
    def test_the_game_does_what_was_recorded(self):
        self.check(OF_THE_GAME)
