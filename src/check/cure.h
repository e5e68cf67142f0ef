// The `mipwalk convert` commands that findings offer. Each writes a mended copy beside the file, of
// the file's own kind if that holds mips. It keeps the depth and the block format. Each is NULL
// where the copy would lose slices. Free them with g_free.
#pragma once

#include "check/specimen.h"

char *cure_by_padding(const Specimen *specimen);
char *cure_by_format(const Specimen *specimen, PixelFormat format);
char *cure_by_dropping_alpha(const Specimen *specimen);
char *cure_by_resizing(const Specimen *specimen);
// Builds the best mips, and so mends a cut-out's other faults too.
char *cure_by_new_mips(const Specimen *specimen);
