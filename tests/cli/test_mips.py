"""Mips of real textures, as convert writes them."""

from support.program import IMAGES, ProgramTest, needs_images


@needs_images
class OakLeavesTest(ProgramTest):
    def coverages(self, cutoff, *options):
        """From 1024 x 1024 down to 32 x 32."""
        self.mipwalk("convert", IMAGES / "materials/leaves_oak_color.png", "leaves.dds", *options)
        shares = []
        for level in range(6):
            self.mipwalk("convert", "leaves.dds", "level.png", "--level", level)
            shares.append((self.read_image("level.png")[..., 3] / 255 >= cutoff).mean())
        return shares

    def test_coverage_stays_within_a_point(self):
        for cutoff, mip_filter in ((0.5, "box"), (0.1, "box"), (0.9, "box"), (0.75, "kaiser"),
                                   (0.25, "lanczos")):
            with self.subTest(cutoff=cutoff, mip_filter=mip_filter):
                shares = self.coverages(cutoff, "--keep-coverage", cutoff, "--mip-filter", mip_filter)
                self.assert_close(shares, shares[0], 0.01)

    def test_plain_mips_do_lose_it(self):
        shares = self.coverages(0.9)
        self.assertLess(shares[-1], shares[0] - 0.05)
