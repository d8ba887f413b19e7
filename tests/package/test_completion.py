"""Presses Tab in each real shell, on a terminal, and sees what words the line then has."""
import pexpect
from installed import PREFIX, InstalledTest

SHARE = PREFIX / "share"

# What is typed after `narasim `, and the words that result. X shows whether a space was added.
CASES = [
    ("swe\tX", "sweep|X"),
    ("check --jun\tX", "check|--junit|X"),
    ("airtime --preset medium_f\tX", "airtime|--preset|MEDIUM_FAST|X"),
    ("airtime --preset=SHORT_T\tX", "airtime|--preset=SHORT_TURBO|X"),
    ("run --set rad\tpres\tMEDIUM_F\tX", "run|--set|radio.preset=MEDIUM_FAST|X"),
    ("run --set=nara.gov\tf\tX", "run|--set=nara.governor=false|X"),
    ("run --set 'start=co\tX", "run|--set|start=cold|X"),
    ("sweep --vary start=cold,s\tX", "sweep|--vary|start=cold,settled|X"),
    ("compare --gate cost.reach_p\tX", "compare|--gate|cost.reach_points|X"),
    ("compare --change core=lib\tX", "compare|--change|core=libmine.so|X"),
    ("run hik\tX", "run|hiker|X"),
    ("run my\t--set nodes.Hi\thei\t9", "run|my mesh.yaml|--set|nodes.Hill top.height=9"),
    ("run my\t--set nodes.co\tX", "run|my mesh.yaml|--set|nodes.costs $5.X"),
    ("run my\\ m\tX", "run|my mesh.yaml|X"),
    ("run --nodes=my\tX", "run|--nodes=my mesh.yaml|X"),
    ("report li\tX", "report|line/X"),
    ("run --seed li\tX", "run|--seed|liX"),
]


class Completion(InstalledTest):
    def try_cases(self, command, setup):
        (self.folder / "my mesh.yaml").write_text("nodes: [{ name: Hill top }, { name: costs $5 }]")
        (self.folder / "libmine.so").touch()
        (self.folder / "line").mkdir()
        environment = self.environment | {"TERM": "xterm", "XDG_DATA_DIRS": f"{SHARE}:/usr/share"}
        shell = pexpect.spawn(
            command, cwd=self.folder, env=environment, encoding="utf-8", dimensions=(50, 200)
        )
        self.addCleanup(shell.close, force=True)
        shell.sendline(setup + "; printf '%s%s' rea dy")
        shell.expect("ready")
        for typed, expected in CASES:
            shell.expect_exact("\x1b[?2004h")  # The line editor has the terminal.
            shell.send(f"narasim {typed}\x01printf '%s|' \x05 END\r")
            shell.expect(r"narasim\|(.*)\|END\|")
            self.assertEqual(shell.match[1], expected, typed)

    def test_bash(self):
        self.try_cases("bash --norc", "source /usr/share/bash-completion/bash_completion")

    def test_zsh(self):
        self.try_cases(
            "zsh -f",
            f"bindkey -e; fpath+={SHARE}/zsh/vendor-completions; autoload compinit; compinit -uD",
        )

    def test_fish(self):
        # Otherwise its first start reads every man page, in the background.
        (self.folder / ".local/share/fish/generated_completions").mkdir(parents=True)
        self.try_cases("fish", "set fish_autosuggestion_enabled 0")
