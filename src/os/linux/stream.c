#include "os/stream.h"

int64_t stream_tell(FILE *stream) {
    return ftello(stream);
}

bool stream_seek(FILE *stream, int64_t offset) {
    return fseeko(stream, offset, SEEK_SET) == 0;
}

bool memory_stream_open(MemoryStream *memory) {
    *memory = (MemoryStream){0};
    memory->stream = open_memstream(&memory->bytes, &memory->size);
    return memory->stream != NULL;
}

bool memory_stream_close(MemoryStream *memory) {
    const bool complete = !ferror(memory->stream);
    const bool closed = fclose(memory->stream) == 0;
    memory->stream = NULL;
    return complete && closed;
}
