"""What writing a file keeps, and the file systems that it works on."""

import ctypes
import os
import signal
import struct
import unittest

from support.file_system import file_system
from support.program import linux_only
from support.terrain import TerrainTest, flat

OTHER_USER, TEAM = 4321, 8765
MOUNTS = [{}, {"no_rename_flags": 1}, {"no_rename_flags": 1, "no_links": 1}]
needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can make another user's file")


def as_a_member_of_the_team():
    """A `preexec_fn` after which root, like anyone else, cannot give a file away."""
    drop_capability, change_owner = 24, 0
    os.setgroups([TEAM])
    ctypes.CDLL(None).prctl(drop_capability, change_owner, 0, 0, 0)


class Writing(TerrainTest):
    def setUp(self):
        super().setUp()
        self.write_image("red.png", flat(255, 0, 0))
        self.out = self.dir / "out.png"

    def replace_a_teammates_file(self, **options):
        self.out.write_text("old")
        os.chown(self.out, OTHER_USER, TEAM)
        self.out.chmod(0o660)
        self.mipwalk("convert", "red.png", "out.png", **options)
        self.assert_close(self.read_image("out.png", "RGB"), (255, 0, 0))
        status = self.out.stat()
        return status.st_uid, status.st_gid, status.st_mode & 0o777

    def names_after_a_signal(self, *args, **moment):
        # Where the signal comes after the last file, the command may end first.
        status = self.mipwalk(*args, status=None, env=file_system(**moment)).returncode
        self.assertIn(status, (-signal.SIGTERM, 0))
        return {path.name for path in self.dir.iterdir()} - {"red.png"}

    def test_a_signal_just_as_the_temporary_file_is_made_leaves_none(self):
        self.assertLessEqual(self.names_after_a_signal("convert", "red.png", "out.png", signal_on_create=1),
                             {"out.png"})

    def test_a_signal_between_two_files_that_belong_together_waits_for_both(self):
        names = self.names_after_a_signal("--new-terrain", "map.json", "red.png", signal_on_link=1)
        self.assertEqual(len(names), 2, names)
        self.assertIn("map.json", names)

    @needs_root
    @linux_only("owners and links")
    def test_a_replaced_file_keeps_its_owner_group_and_mode(self):
        self.assertEqual(self.replace_a_teammates_file(), (OTHER_USER, TEAM, 0o660))

    @needs_root
    def test_the_group_is_kept_where_the_owner_cannot_be(self):
        self.assertEqual(self.replace_a_teammates_file(preexec_fn=as_a_member_of_the_team), (0, TEAM, 0o660))

    @linux_only("owners and links")
    def test_a_link_that_leads_nowhere_yet_stays_and_its_file_is_written(self):
        (self.dir / "sub").mkdir()
        self.out.symlink_to("sub/next.png")
        (self.dir / "sub" / "next.png").symlink_to("last.png")
        self.mipwalk("convert", "red.png", "out.png")
        self.assertTrue(self.out.is_symlink() and (self.dir / "sub" / "next.png").is_symlink())
        self.assert_close(self.read_image("sub/last.png", "RGB"), (255, 0, 0))

    @linux_only("owners and links")
    def test_a_link_that_can_lead_to_no_file_is_refused_and_stays(self):
        for target in "out.png", "missing/a.png":
            self.out.symlink_to(target)
            self.refused("convert", "red.png", "out.png", saying=["out.png", "cannot write"])
            self.assertEqual(os.readlink(self.out), target)
            self.out.unlink()

    def test_new_files_are_made_on_any_mount(self):
        for number, mount in enumerate(MOUNTS):
            before = self.files().keys()
            self.mipwalk("--new-terrain", f"{number}.json", "red.png", env=file_system(**mount))
            self.assertEqual(self.files().keys() - before, {f"{number}.json", f"{number}-splat0.png"})
            self.assert_close(self.read_image(f"{number}-splat0.png", "RGB"), (255, 0, 0))

    def test_a_new_file_never_replaces_one_that_appears_at_the_last_moment(self):
        before = self.files()
        for mount in MOUNTS:
            self.refused("--new-terrain", "map.json", "red.png", env=file_system(race="map.json", **mount),
                         saying=["map.json", "File exists"])
            self.assertEqual(self.files(), {**before, "map.json": b"theirs"})
            (self.dir / "map.json").unlink()

    def test_a_failed_new_file_leaves_no_empty_one(self):
        before = self.files()
        self.refused("--new-terrain", "map.json", "red.png", env=file_system(no_links=1, busy="map.json"),
                     saying=["map.json", "busy"])
        self.assertEqual(self.files(), before)

    @linux_only("owners and links")
    def test_a_replaced_file_keeps_its_access_list(self):
        owner, named_user, group, mask, others, nobody = 1, 2, 4, 16, 32, 2**32 - 1
        entries = [(owner, 6, nobody), (named_user, 6, OTHER_USER), (group, 0, nobody), (mask, 6, nobody),
                   (others, 0, nobody)]
        access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)
        self.out.write_text("old")
        os.setxattr(self.out, "system.posix_acl_access", access_list)
        self.mipwalk("convert", "red.png", "out.png")
        self.assertEqual(os.getxattr(self.out, "system.posix_acl_access"), access_list)
