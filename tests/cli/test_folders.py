"""Nothing in a folder is skipped in silence, and a large one costs no more than its share."""

import ctypes
import json
import os
import struct

from support.program import ROOT, ProgramTest, linux_only
from support.terrain import flat

SMALL = "--resolution", "32x32", "--output", "frame.png"


def obey_permissions():
    """A `preexec_fn` that holds root, too, to the modes of files and folders."""
    drop_capability, override_permissions, read_and_search = 24, 1, 2
    for capability in override_permissions, read_and_search:
        ctypes.CDLL(None).prctl(drop_capability, capability, 0, 0, 0)


class FolderCase(ProgramTest):
    def images(self, *names):
        for name in names:
            (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
            self.write_image(name, flat(10, 200, 30).repeat(2, axis=0).repeat(2, axis=1))

    def lock(self, name, mode):
        (self.dir / name).chmod(mode)
        self.addCleanup((self.dir / name).chmod, 0o700)


class WalkTest(FolderCase):
    def test_links_are_followed_and_each_folder_is_read_once(self):
        self.images("d/a.png", "elsewhere/b.png")
        for link, target in ("d/one", "../elsewhere"), ("d/two", "../elsewhere"), ("elsewhere/back", "../d"):
            (self.dir / link).symlink_to(target)
        checked = json.loads(self.mipwalk("check", "d", "--json").stdout)
        self.assertEqual([file["file"] for file in checked], ["d/a.png", "d/one/b.png"])
        self.assertEqual(json.loads(self.mipwalk("d", "elsewhere", *SMALL, "--stats").stdout)["objects"], 2)

    def test_a_folder_with_only_a_link_to_itself_is_empty(self):
        (self.dir / "d").mkdir()
        (self.dir / "d/self").symlink_to(".")
        self.refused("d", *SMALL, saying=["d: the folder holds no images"])

    def make_faults(self):
        """One in each of the folders that it returns, with the path that fails."""
        faults = {"d/1": "d/1/unlisted", "d/2": "d/2/unsearched", "d/3": "d/3/dangling", "d/4": "d/4/circle.png",
                  "d/5": "d/5/pipe.png", "d/6": "d/6/secret"}
        self.images(*(f"{folder}/good.png" for folder in faults), "d/1/unlisted/a.png", "d/2/unsearched/a.png")
        self.lock("d/1/unlisted", 0o100)
        self.lock("d/2/unsearched", 0o400)
        (self.dir / "d/3/dangling").symlink_to("gone")
        (self.dir / "d/4/circle.png").symlink_to("circle.png")
        os.mkfifo(self.dir / "d/5/pipe.png")
        (self.dir / "d/6/secret").write_bytes((self.dir / "d/6/good.png").read_bytes())
        self.lock("d/6/secret", 0)
        return faults

    def test_the_view_names_each_path_that_fails_and_shows_the_rest(self):
        faults = self.make_faults()
        result = self.mipwalk("d", *SMALL, "--stats", status=2, preexec_fn=obey_permissions)
        self.assertCountEqual([line.split(": ")[1] for line in result.stderr.splitlines()], faults.values())
        self.assertEqual(json.loads(result.stdout)["objects"], len(faults))

    def test_check_names_each_path_that_fails_and_checks_the_rest(self):
        faults = self.make_faults()
        result = self.mipwalk("check", "d", "--json", status=2, preexec_fn=obey_permissions)
        self.assertCountEqual([line.split(": ")[1] for line in result.stderr.splitlines()], faults.values())
        self.assertEqual(len(json.loads(result.stdout)), len(faults))


class ShaderFolderTest(FolderCase):
    def assert_refused(self, path):
        self.images("a.png")
        for command in ["a.png", *SMALL], ["doctor"]:
            self.refused(*command, "--shader-dir", "shaders", saying=[path + ": cannot read"],
                         preexec_fn=obey_permissions)

    def test_a_folder_that_cannot_be_read(self):
        (self.dir / "shaders").mkdir()
        for mode in 0, 0o400:
            self.lock("shaders", mode)
            self.assert_refused("shaders")

    @linux_only("links")
    def test_a_shader_that_cannot_be_read(self):
        shader = self.dir / "shaders/flat.frag"
        shader.parent.mkdir()
        shader.symlink_to("gone")
        self.assert_refused("shaders/flat.frag")
        shader.write_text((ROOT / "shaders/flat.frag").read_text())
        self.lock("shaders/gone", 0)
        self.assert_refused("shaders/flat.frag")


@linux_only("letter case")
class LetterCaseTest(FolderCase):
    def test_a_folder_is_not_read_again_for_each_name(self):
        count, opened, is_folder = 300, 0x20, 0x40000000
        self.images(*(f"art/image{i}.png" for i in range(count)))
        scene = self.write_scene({"materials": {str(i): {"texture": f"art/IMAGE{i}.PNG"} for i in range(count)}})
        libc = ctypes.CDLL(None)
        with open(libc.inotify_init1(os.O_NONBLOCK), "rb", buffering=0) as events:
            # Closings are asked for too, or the kernel would merge the openings into one event.
            libc.inotify_add_watch(events.fileno(), bytes(self.dir / "art"), opened | 0x10)
            self.mipwalk(scene, *SMALL)
            data = events.read(1 << 20)
        openings = offset = 0
        while offset < len(data):
            _, mask, _, length = struct.unpack_from("iIII", data, offset)
            openings += mask == opened | is_folder
            offset += 16 + length
        self.assertIn(openings, range(1, count // 20))
