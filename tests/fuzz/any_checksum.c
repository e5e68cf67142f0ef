// Makes every PNG chunk's checksum right, or no damaged file would get past it to the decoders.
#include <stddef.h>
#include <stdint.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name
uint32_t __wrap_libdeflate_crc32(uint32_t start, const uint8_t *chunk, size_t size) {
    const uint8_t *stored = chunk + size;
    return start | (uint32_t)stored[0] << 24 | stored[1] << 16 | stored[2] << 8 | stored[3];
}
