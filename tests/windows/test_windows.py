"""The Windows program, with Windows compilers on the PATH. GRIDPROOF names it.

On Linux, `.ci/run windows` runs this through Wine.
"""

import json
import os
import subprocess
import tempfile
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

SOLUTIONS = Path(__file__).resolve().parents[1] / "solutions"
WINE = [] if os.name == "nt" else ["wine"]
GRIDPROOF = str(Path(os.environ["GRIDPROOF"]).resolve())
MAZE = "1 5\na0A.1\n"

# Under Wine a runtime may take seconds to start.
PATIENT = ["--time-limit", "30"]
EXAMPLES_ONLY = ["--duration", "0", "--no-shrink"]

# It leaves a child behind, which keeps writing to a file.
FORGETFUL_PARENT = """
import os, subprocess, sys, time
pulse = os.environ["PULSE"]
child = "import sys, time\\nfor _ in range(600): open(sys.argv[1], 'a').write('.'); time.sleep(0.05)"
before = os.path.getsize(pulse)
subprocess.Popen([sys.executable, "-c", child, pulse])
while os.path.getsize(pulse) == before:
    time.sleep(0.05)
"""


def solution(name, ways=4):
    return (SOLUTIONS / name).read_text().replace(" = 4", f" = {ways}")


class WindowsTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = os.environ | {
            "GRIDPROOF_LOCALE": "en",
            "GRIDPROOF_CACHE": self.path("cache"),
            "GRIDPROOF_DATA": self.path("data"),
        }

    def path(self, name):
        """The whole path of a file in the test's folder, as Windows writes it."""
        return ("Z:" if WINE else "") + str(self.folder / name).replace("/", "\\")

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def run_program(self, *command, status=0, stdin=""):
        run = subprocess.run(
            [*WINE, *command],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=self.environment,
            timeout=600,
        )
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def gridproof(self, *arguments, **options):
        return self.run_program(GRIDPROOF, *arguments, **options)

    def judge(self, verdict, name, source, *flags, problem="boj-2178"):
        self.write(name, source)
        arguments = ["judge", problem, name, "--json", "--seed", "1", *flags]
        report = json.loads(self.gridproof(*arguments, status=int(verdict != "AC")).stdout)
        self.assertEqual(report["verdict"], verdict, report)
        return report

    def assert_stopped(self, pulse):
        size = pulse.stat().st_size
        time.sleep(1)
        self.assertGreater(size, 0)
        self.assertEqual(pulse.stat().st_size, size)


class Commands(WindowsTest):
    def test_solve_reads_a_pipe_and_a_file(self):
        self.assertEqual(self.gridproof("solve", "keys", stdin=MAZE).stdout, "5\n")
        self.write("미로.txt", MAZE.replace("\n", "\r\n" if WINE else "\n"))
        self.assertEqual(self.gridproof("solve", "keys", "미로.txt").stdout, "5\n")

    def test_explain_speaks_korean_and_writes_a_page(self):
        text = self.gridproof("explain", "keys", "--locale", "ko", "--html", "page.html", stdin=MAZE).stdout
        self.assertIn("목표에 도달합니다", text)
        self.assertIn("<html", (self.folder / "page.html").read_text(encoding="utf-8"))

    def test_a_wildcard_is_expanded(self):
        (self.folder / "suite").mkdir()
        self.write("suite/a.in", MAZE)
        self.write("suite/b.in", MAZE)
        text = self.gridproof("validate", "keys", "suite\\*.in").stdout
        self.assertEqual(text, "suite\\a.in: valid, 1 case\nsuite\\b.in: valid, 1 case\n")

    def test_a_folder_is_called_one(self):
        (self.folder / "suite").mkdir()
        self.assertIn("is a directory", self.gridproof("solve", "keys", "suite", status=2).stderr)

    def test_the_deepest_rules_fit_the_stack(self):
        self.write("deep.rules", 'input { n }\nanswer "{' + "abs(" * 95 + "n" + ")" * 95 + '}"')
        self.assertEqual(self.gridproof("solve", "deep.rules", stdin="-7\n").stdout, "7\n")

    def test_the_app_judges_and_keeps_strangers_out(self):
        command = [*WINE, GRIDPROOF, "open", "--no-browser"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=self.environment) as server:
            try:
                self.use_app(server.stdout.readline().decode().strip())
            finally:
                server.kill()

    def use_app(self, address):
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.assertIn(b"<html", browser.open(address).read())
        with self.assertRaisesRegex(urllib.error.HTTPError, "403"):
            browser.open(address.split("?")[0])

        task = {"judge": {"solution": {"source": solution("maze.c", ways=3), "language": "c"}}}
        body = json.dumps({"locale": "en", "request": {"problem": "boj-2178", "task": task}})
        job = urllib.request.Request(
            address.replace("/?", "/job?"), body.encode(), {"Content-Type": "application/json"}
        )
        self.assertIn("the direction north", browser.open(job).read().decode())
        self.assertIn("WA", (self.folder / "data/problems/boj-2178/standing.json").read_text())


class Languages(WindowsTest):
    def test_c_is_judged_from_start_to_end(self):
        report = self.judge("WA", "maze.c", solution("maze.c", ways=3))
        self.assertIn("the direction north", report["diagnosis"])
        self.assertEqual(report["lines"], [4])
        report = self.judge("AC", "maze.c", solution("maze.c"), "--duration", "1")
        self.assertEqual(report["passed"]["saved failures"], 1)
        self.assertGreater(report["passed"]["extremes at the limits"], 0)

    def test_python_java_and_javascript_are_told_right_from_wrong(self):
        for name in ["maze.py", "Maze.java", "maze.cjs"]:
            with self.subTest(name):
                self.judge("AC", name, solution(name), *EXAMPLES_ONLY, *PATIENT)
                self.judge("WA", name, solution(name, ways=3), *EXAMPLES_ONLY, *PATIENT)

    def test_pause_is_no_output(self):
        source = "#include <stdlib.h>\n" + solution("maze.c").replace("return 0;", 'system("pause");')
        self.judge("AC", "maze.c", source, *EXAMPLES_ONLY, *PATIENT)

    def test_the_temporary_folder_may_be_named_in_hangul(self):
        (self.folder / "사용자").mkdir()
        self.write("maze.c", solution("maze.c"))
        # Wine sets these two anew when it is started from Linux, so a Windows program has to.
        script = "import os, subprocess, sys; os.environ.update(TMP=sys.argv[1], TEMP=sys.argv[1]); "
        script += "sys.exit(subprocess.call(sys.argv[2:]))"
        judging = [GRIDPROOF, "judge", "boj-2178", "maze.c", *EXAMPLES_ONLY]
        self.run_program("python", "-c", script, self.path("사용자"), *judging)
        self.assertEqual(list((self.folder / "사용자").iterdir()), [])

    def test_each_call_of_a_cpp_function_has_fresh_globals(self):
        source = """
            #include <vector>
            int calls;
            int solution(std::vector<std::vector<int>> maps) {
                const int rows = maps.size(), cols = maps[0].size();
                if (calls++ > 0) return 0;
                for (int steps = 1; steps <= rows * cols; steps++) {
                    bool grew = false;
                    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) {
                        if (steps == 1 ? r + c > 0 : maps[r][c] != 1) continue;
                        const auto last = [&](int y, int x) {
                            return y >= 0 && x >= 0 && y < rows && x < cols && maps[y][x] == 1 - steps;
                        };
                        if (steps == 1 || last(r - 1, c) || last(r + 1, c) || last(r, c - 1) || last(r, c + 1))
                            maps[r][c] = -steps, grew = true;
                    }
                    if (!grew) break;
                }
                return maps.back().back() < 0 ? -maps.back().back() : -1;
            }
        """
        flags = ["--flags", "-O2 -std=gnu++14", "--duration", "3"]
        report = self.judge("AC", "maps.cpp", source, *flags, problem="programmers-1844")
        self.assertGreater(sum(report["passed"].values()), report["runs"], "no run made several calls")

    def test_node_has_a_deep_stack_and_says_whose_limit_it_is(self):
        dive = "const dive = (depth) => (depth ? 1 + dive(depth - 1) : 0);\n"
        self.judge("AC", "maze.cjs", dive + "dive(40000);\n" + solution("maze.cjs"), *EXAMPLES_ONLY, *PATIENT)
        report = self.judge("RE", "maze.cjs", dive + "dive(-1);\n", "--repair-time", "0", *PATIENT)
        self.assertIn("8 MB, the most that this system gives", str(report["notes"]))


class Misbehaviour(WindowsTest):
    def judge_c(self, verdict, body):
        source = f"#include <assert.h>\nint main(void) {{ {body} }}\n"
        return self.judge(verdict, "main.c", source, *EXAMPLES_ONLY)["detail"]

    def test_a_loop_is_stopped(self):
        self.assertIn("1 s", self.judge_c("TLE", "for (volatile int turn = 0;; turn++);"))

    def test_a_crash_is_named(self):
        for body, words in [
            ("return -1;", "status -1"),
            ("return 3;", "status 3"),
            ("assert(0);", "aborted"),
            ("*(volatile int *)8 = 1;", "access violation"),
        ]:
            with self.subTest(body):
                self.assertIn(words, self.judge_c("RE", body))

    def test_memory_behind_a_launcher_counts(self):
        self.run_program("python", "-m", "venv", "--without-pip", "venv")
        source = "import time\nballast = b'1' * (500 << 20)\ntime.sleep(0.3)\n" + solution("maze.py")
        self.judge("MLE", "maze.py", source, "--compiler", "venv\\Scripts\\python.exe", *EXAMPLES_ONLY, *PATIENT)

    def test_no_child_outlives_its_parent(self):
        self.write("pulse", "")
        self.environment["PULSE"] = self.path("pulse")
        self.judge("AC", "maze.py", FORGETFUL_PARENT + solution("maze.py"), *EXAMPLES_ONLY, *PATIENT)
        self.assert_stopped(self.folder / "pulse")

    @unittest.skipIf(WINE, "Wine keeps no account of a job's processor time")
    def test_time_is_processor_time(self):
        source = "import time\ntime.sleep(2)\n" + solution("maze.py")
        self.judge("AC", "maze.py", source, *EXAMPLES_ONLY, "--time-limit", "1")


class CodePage(WindowsTest):
    """Under Wine these run once more, on a Korean system."""

    def test_java_keeps_its_hangul(self):
        body = 'System.out.println("출력"); throw new RuntimeException("예외");'
        source = f"public class Main {{ public static void main(String[] words) {{ {body} }} }}"
        report = self.judge("RE", "Main.java", source, *EXAMPLES_ONLY, *PATIENT)
        self.assertEqual(report["actual"], "출력\n")
        self.assertIn("RuntimeException: 예외", report["stderr"])
        report = self.judge("CE", "Main.java", source.replace('"출력"', "변수"), *EXAMPLES_ONLY)
        self.assertIn("println(변수)", report["detail"])
