"""Speed, start-up and memory, each beside its yardstick and measured in the same run.

The two sides of a ratio take turns in short rounds and the median ratio is reported, so that a
machine whose speed drifts treats both alike.
"""

import json
import os
import pty
import shutil
import subprocess
import sys
import tempfile
import termios
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import count
from pathlib import Path
from random import Random
from statistics import mean, median

from gofish import CLASSIC, STANDARD, ComputerPlayer, Game
from gofish.harness.compare.play import Plan, play
from gofish.harness.parity.game_command import GameCommand
from gofish.harness.parity.generate import generate
from gofish.harness.parity.goldens import load_goldens
from gofish.harness.parity.port import Port
from gofish.harness.parity.sessions import GamePair
from gofish.harness.programs.legacy import FISH_C, build_game, build_preload
from gofish.harness.programs.sanitizers import COMMON_FLAGS, JUNK_IN_VARIABLES
from gofish.system.workers import all_cores
from gofish.table.match import Match
from gofish.table.saves import json_format

GOFISH = str(Path(sys.executable).with_name("gofish"))
STUDENTS_CPP = Path(__file__).parents[1] / "tests/fixtures/getline.cpp"


def seconds(action: Callable[[], object], times: int = 1) -> float:
    started = time.perf_counter()
    for _ in range(times):
        action()
    return (time.perf_counter() - started) / times


def compare(title: str, rounds: int, measures: Mapping[str, Callable[[], float]]) -> None:
    """Print each measure's median, and the median of its ratios to the first, round by round."""
    table = [[measure() for measure in measures.values()] for _ in range(rounds)]
    print(title)
    for at, name in enumerate(measures):
        value, ratio = median(row[at] for row in table), median(row[at] / row[0] for row in table)
        print(f"  {name:<20}{value:>7,.0f}{ratio:>8.2f} times")


def engine() -> None:
    import pyspiel  # here, so that the other parts run without it

    chance, spiel = Random(1), pyspiel.load_game("go_fish")

    def ours() -> None:
        game = Game(seed=chance.getrandbits(32))
        while not game.outcome:
            game.step(chance.choice(game.legal_asks()))

    def theirs() -> None:
        state = spiel.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))

    measures = {
        "OpenSpiel": lambda: 1 / seconds(theirs, 300),
        "gofish": lambda: 1 / seconds(ours, 300),
    }
    compare("Random two-player games a second", 40, measures)


def time_to_see(command: list[str], *texts: bytes) -> float:
    """Milliseconds until a command on an 80x24 terminal has printed the texts, or has ended."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    started, seen = time.perf_counter(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        for text in texts:
            while text not in seen:
                seen += os.read(ours, 65536)
            seen = seen.partition(text)[2]
        if not texts:
            process.wait()
        elapsed = time.perf_counter() - started
        process.kill()
    os.close(ours)
    os.close(theirs)
    return elapsed * 1000


def start_up() -> None:
    measures = {
        "python -c pass": lambda: time_to_see([sys.executable, "-c", "pass"]),
        "classic prompt": lambda: time_to_see([GOFISH, "classic"], b"instructions?"),
        "first frame": lambda: time_to_see([GOFISH], b"exit"),
    }
    compare("Start-up, in milliseconds", 25, measures)


def harness() -> None:
    total, program = 1000, str(build_game())
    sessions = [generate(1, number + 1) for number in range(total)]
    plan = Plan(GamePair(GameCommand.fish_c(), Port()), [], total, partial(generate, 1))

    def spawn_all() -> None:
        for session in sessions:
            seeding = {"FISH_SEED": str(session.seed)}
            subprocess.run([program], input=session.typed, capture_output=True, env=seeding)

    measures = {
        "bare C": lambda: total / seconds(spawn_all),
        "harness, one job": lambda: total / seconds(lambda: list(play(plan, jobs=1))),
        "harness, two jobs": lambda: total / seconds(lambda: list(play(plan, jobs=2))),
    }
    compare("Sessions a second", 9, measures)


def grading() -> None:
    """A class of 30 in C++: 7 right, 21 with up to three slips, and 2 that hang."""
    source = STUDENTS_CPP.read_text()
    slips = [
        *(("Guess again", "Go again"), ("unsigned char", "int"), ("if (a > 0) a--;", ";")),
        *(("win!!!", "win!"), ("s[0] != 'n'", "s[0] == 'y'"), ("your hand is", "Your hand is")),
    ]
    hangs = [[("int want = pick(h);", "int want; for (volatile int i;; i = 0);")]]
    hangs += [[("int mine =", "for (volatile int i;; i = 0); int mine =")]]
    chance = Random(1)
    changes = [chance.sample(slips, n % 4) for n in range(28)] + hangs
    with tempfile.TemporaryDirectory() as scratch:
        programs = [str(Path(scratch, str(number))) for number in range(len(changes))]
        sources = [f"{program}.cpp" for program in programs]
        for program, path, pairs in zip(programs, sources, changes, strict=True):
            Path(path).write_text(reduce(lambda text, pair: text.replace(*pair), pairs, source))
            subprocess.run(["g++", "-o", program, path], check=True)
        rounds = {
            "programs": programs,
            "sources": sources,
            "sources, with --no-strict": [*sources, "--no-strict"],
        }
        for kind, names in rounds.items():
            started = time.perf_counter()
            done = subprocess.run([GOFISH, "grade", "--json", *names], capture_output=True)
            verdicts = Counter(one["verdict"] for one in json.loads(done.stdout)["submissions"])
            print(f"Grading 30 {kind}: {time.perf_counter() - started:.0f} s, {dict(verdicts)}")


def grading_overhead() -> None:
    """Ten right sources, beside the two builds of each that grading cannot do without."""
    checked = [*COMMON_FLAGS, "-fsanitize=address,undefined", JUNK_IN_VARIABLES]
    with tempfile.TemporaryDirectory() as scratch:
        sources = [shutil.copy(STUDENTS_CPP, f"{scratch}/{number}.cpp") for number in range(10)]

        def build_twice(source: str) -> None:
            for flags in ([], checked):
                subprocess.run(["g++", *flags, "-o", f"{source}.out", source], check=True)

        def build_all() -> None:
            with ThreadPoolExecutor(all_cores()) as pool:
                list(pool.map(build_twice, sources))

        def grade(*options: str) -> None:
            subprocess.check_output([GOFISH, "grade", *sources, *options])

        measures = {
            "g++ alone": lambda: seconds(build_all),
            "grade": lambda: seconds(grade),
            "grade --unconfined": lambda: seconds(partial(grade, "--unconfined")),
        }
        compare("Ten C++ sources, in seconds", 3, measures)


def quick() -> None:
    """The check after an edit, when the source has not changed since the last one."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["g++", "-o", f"{scratch}/program", STUDENTS_CPP], check=True)

        def milliseconds(candidate: object) -> float:
            command = [GOFISH, "parity", "--quick", "--candidate", str(candidate)]
            return 1000 * seconds(lambda: subprocess.check_output(command))

        milliseconds(STUDENTS_CPP)
        measures = {
            "its executable": lambda: milliseconds(f"{scratch}/program"),
            "its source": lambda: milliseconds(STUDENTS_CPP),
        }
        compare("parity --quick on a C++ program, in milliseconds", 15, measures)


def beside_cram() -> None:
    """The goldens as one test for cram, which compares a command's output with stored text."""
    with tempfile.TemporaryDirectory() as scratch:
        program, test = f"{scratch}/program", Path(scratch, "goldens.t")
        subprocess.run(["g++", "-o", program, STUDENTS_CPP], check=True)
        with test.open("w") as commands:
            for number, golden in enumerate(load_goldens()):
                Path(scratch, str(number)).write_bytes(golden.session.typed)
                seeding = f"FISH_SEED={golden.session.seed} LD_PRELOAD={build_preload()}"
                commands.write(f"  $ {seeding} {program} <{scratch}/{number}\n")
        cram = [str(Path(GOFISH).with_name("cram")), str(test)]
        subprocess.run(cram, capture_output=True)  # which writes the test as it should have been
        test.with_suffix(".t.err").replace(test)
        check = [GOFISH, "parity", "--quick", "--candidate", program]
        measures = {
            "cram": lambda: 1000 * seconds(lambda: subprocess.check_output(cram)),
            "parity --quick": lambda: 1000 * seconds(lambda: subprocess.check_output(check)),
        }
        compare("The goldens on a compiled program, in milliseconds", 15, measures)


def beside_make() -> None:
    """The check after an edit to one of four sources, beside just building them."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(STUDENTS_CPP, f"{scratch}/main.cpp")
        Path(scratch, "Makefile").write_text("fish: main.o a.o b.o c.o\n\tg++ -o fish $^\n")
        edits = count()

        def edit(name: str) -> None:
            function = f"std::string {name}() {{ return std::to_string({next(edits)}); }}"
            Path(scratch, f"{name}.cpp").write_text(f"#include <iostream>\n{function}\n")

        def after_an_edit(*command: str) -> float:
            edit("a")
            return 1000 * seconds(lambda: subprocess.check_output(command, cwd=scratch))

        for name in "abc":
            edit(name)
        measures = {
            "make -j2": partial(after_an_edit, "make", "-j2"),
            "parity --quick": partial(after_an_edit, GOFISH, "parity", "--quick", "--candidate=."),
        }
        compare("After an edit to one of four sources, in milliseconds", 11, measures)


def expert() -> None:
    tables = (CLASSIC, 2), (STANDARD, 4), (CLASSIC, 10), (CLASSIC.replace(ask="card"), 10)
    for rules, seats in tables:
        times = []
        for seed in range(100):
            game = Game(rules, seats, chance=Random(seed))
            players = [ComputerPlayer("expert") for _ in range(seats)]
            while not game.outcome:
                view, started = game.view(game.turn), time.perf_counter()
                ask = players[game.turn].choose(view)
                times.append(1000 * (time.perf_counter() - started))
                game.step(ask)
        print(
            f"Expert's move, {rules.name}, {seats} players, by {rules.ask}:"
            f" mean {mean(times):.2f} ms, longest {max(times):.1f} ms"
        )


def saves() -> None:
    """5,000 different games, of which only the oldest is unfinished."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "gofish")
        folder.mkdir()
        for seed in range(5000):
            match = Match.start(CLASSIC, ["Ann", "cpu"], seed)
            if seed:
                match.game.play([ComputerPlayer("pro", Random(seed)) for _ in match.profiles])
            (folder / f"{seed:04}.json").write_bytes(json_format.dumps(match))
        places = ["env", f"XDG_STATE_HOME={scratch}", f"XDG_CACHE_HOME={scratch}/cache", GOFISH]
        for name, words, text in (
            ("first frame", [], b"exit"),
            ("--resume, with no cache", ["--resume", "--plain"], b"which rank"),
            ("--resume", ["--resume", "--plain"], b"which rank"),
            ("stats", ["stats"], b"cpu:pro"),
        ):
            print(f"With 5,000 saves, {name}: {time_to_see([*places, *words], text):,.0f} ms")


def arena() -> None:
    def rate(jobs: int) -> float:
        command = [GOFISH, "arena", "pro", "easy", "--games=6000", "--json", f"--jobs={jobs}"]
        return float(json.loads(subprocess.check_output(command))["games_per_second"])

    compare("Arena games a second", 7, {"one job": lambda: rate(1), "two jobs": lambda: rate(2)})


def peak_megabytes(*arguments: str) -> float:
    """The largest resident size that a command or any of its workers reached."""
    # A child's peak starts at its parent's size, so a small Python stands in between.
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=-3);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", script, GOFISH, *arguments]))
    return peak / (1024**2 if sys.platform == "darwin" else 1024)


def memory() -> None:
    for command in ("parity --seed 1 --sessions", "arena pro easy --games"):
        small, large = (peak_megabytes(*command.split(), size) for size in ("10000", "100000"))
        print(f"Peak memory, {command}: {small:.1f} MB at 10,000, {large:.1f} MB at 100,000")


def class_memory() -> None:
    source = FISH_C.read_text().replace("Guess again", "Go again")
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "fish.c")).write_text(source)
        small, large = (
            peak_megabytes("grade", "--no-strict", *[str(path)] * size) for size in (30, 300)
        )
    print(f"Peak memory, grade: {small:.1f} MB for 30 hand-ins, {large:.1f} MB for 300")


def main() -> None:
    checks = harness, quick, beside_cram, beside_make, grading, grading_overhead
    speeds = engine, start_up, *checks, expert, saves, arena
    parts = {part.__name__: part for part in (*speeds, memory, class_memory)}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"run only these, of: {', '.join(parts)}")
    wanted = parser.parse_args().parts or list(parts)
    if unknown := [name for name in wanted if name not in parts]:
        parser.error(f"there is no part called {unknown[0]}")
    with tempfile.TemporaryDirectory() as empty:
        os.environ.update(XDG_STATE_HOME=empty, TERM="xterm-256color")
        for name in wanted:
            parts[name]()


if __name__ == "__main__":
    main()
