"""--help opens with the common jobs, and groups the options by task."""

import re
import shlex
import shutil

from support.program import ROOT, ProgramTest

JOBS = "Look at a material", "Find a fault", "Ship a folder", "Paint a terrain", "Edit a shader", "Learn OpenGL"


class Help(ProgramTest):
    def commands(self):
        listed = self.mipwalk("--help").stdout.split("\nCommands")[1].split("\n\n")[0]
        return re.findall(r"(?m)^  (\w+)", listed)

    def groups(self, *command):
        """Each heading of the command's help, with the options under it."""
        paragraphs = self.mipwalk(*command, "--help").stdout.split("\n\n")
        found = [(text.splitlines()[0], re.findall(r"(?m)^  (--\S+)", text)) for text in paragraphs]
        return [(heading, options) for heading, options in found if options]

    def test_it_opens_with_the_common_jobs_and_each_runs(self):
        jobs = self.mipwalk("--help").stdout.split("\n\n")[1]
        for job in JOBS:
            self.assertIn(f"\n  {job} ", jobs)
        self.assertLessEqual(max(map(len, jobs.splitlines())), 80)
        for name in "brick.png", "grass.png", "rock/rock.png", "rock/rock_normal.png", "textures/wood.png":
            copy = self.dir / name
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / "assets/textures" / copy.name, copy)
        commands = self.commands()
        for line in re.findall(r"(?m) mipwalk(.*)$", jobs):
            words = shlex.split(line)
            opens_window = not {*commands, "--export-shaders"} & set(words)
            self.mipwalk(*words, *(["--resolution", "64x64", "--output", "frame.png"] if opens_window else []))

    def test_each_option_stands_once_in_a_short_group(self):
        commands = self.commands()
        self.assertIn("convert", commands)
        for command in [[], *([name] for name in commands)]:
            with self.subTest(command):
                groups = self.groups(*command)
                for heading, options in groups:
                    self.assertRegex(heading, r"^[A-Z].*:$")
                    self.assertLessEqual(len(options), 12, heading)
                names = [name for _, options in groups for name in options]
                self.assertEqual(len(names), len(set(names)))
                self.assertEqual(groups[-1][0], "In every command:")

    def test_options_of_one_task_lie_together(self):
        groups = [set(options) for _, options in self.groups()]
        for task in ({"--output", "--record"}, {"--new-terrain", "--brush"}, {"--texture", "--normal-map"},
                     {"--filter", "--mip-filter"}, {"--blend", "--alpha-cutoff"}):
            self.assertTrue(any(task <= group for group in groups), task)
