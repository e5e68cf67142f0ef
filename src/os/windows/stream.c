#include "os/stream.h"

#include "os/windows/win32.h"

#include <stdlib.h>

int64_t stream_tell(FILE *stream) {
    return _ftelli64(stream);
}

bool stream_seek(FILE *stream, int64_t offset) {
    return _fseeki64(stream, offset, SEEK_SET) == 0;
}

// The C library has no such stream. A file with these flags stays in memory while there is room.
bool memory_stream_open(MemoryStream *memory) {
    g_autofree char *name = g_uuid_string_random();
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), name, NULL);
    HANDLE file = win32_open(path, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW,
                             FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    *memory = (MemoryStream){.stream = win32_stream(file, "w+b")};
    return memory->stream != NULL;
}

bool memory_stream_close(MemoryStream *memory) {
    FILE *stream = g_steal_pointer(&memory->stream);
    const int64_t size = ferror(stream) ? -1 : stream_tell(stream);
    memory->bytes = size >= 0 && stream_seek(stream, 0) ? malloc((size_t)size + 1) : NULL;
    memory->size = memory->bytes ? fread(memory->bytes, 1, (size_t)size, stream) : 0;
    fclose(stream);
    return memory->bytes && memory->size == (size_t)size;
}
