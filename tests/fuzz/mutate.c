// Stands in for libFuzzer in the ordinary build: gives a target every file of a folder whole, cut
// off, and with seeded random damage.
#include "target.h"

#include <glib.h>

enum { ROUNDS = 300, MOST_CHANGES = 4 };

// In a block of just its size, so that AddressSanitizer sees a read past the end.
static void try_copy(const char *file, size_t size, GRand *damage) {
    static const uint8_t telling_bytes[] = {0, 1, 2, 6, 0x7F, 0x80, 0xFF, '-', '9', 'e', '"', '['};
    g_autofree uint8_t *copy = g_memdup2(file, size);
    for (int32_t left = damage ? g_rand_int_range(damage, 1, MOST_CHANGES + 1) : 0; left; left--) {
        const uint32_t choice = g_rand_int(damage);
        copy[g_rand_int(damage) % size] =
            choice % 2 ? telling_bytes[choice / 2 % sizeof telling_bytes] : (uint8_t)(choice / 2);
    }
    LLVMFuzzerTestOneInput(copy, size);
}

int main(int argc, char **argv) {
    g_autoptr(GDir) folder = argc == 2 ? g_dir_open(argv[1], 0, NULL) : NULL;
    uint32_t files = 0;
    for (const char *name; folder && (name = g_dir_read_name(folder)); files++) {
        g_autofree char *path = g_build_filename(argv[1], name, NULL);
        g_autofree char *file = NULL;
        size_t size = 0;
        g_assert_true(g_file_get_contents(path, &file, &size, NULL) && size > 0);
        g_autoptr(GRand) damage = g_rand_new_with_seed(g_str_hash(name));
        for (size_t round = 0; round < ROUNDS; round++) {
            try_copy(file, size, damage);
            try_copy(file, size - round * size / ROUNDS, NULL);
        }
    }
    return files == 0;
}
