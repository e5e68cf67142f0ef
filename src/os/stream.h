// What C's streams lack: positions past 2 GiB where a long has 32 bits, and writing to memory.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Both count from the start. On failure they give -1 or false, and errno says why.
int64_t stream_tell(FILE *stream);
bool stream_seek(FILE *stream, int64_t offset);

// Gathers what is written to `stream`. The struct must not move until it is closed.
typedef struct MemoryStream {
    FILE *stream;
    char *bytes; // set by closing; free releases them
    size_t size;
} MemoryStream;

// Both fail only for want of memory.
bool memory_stream_open(MemoryStream *memory);
bool memory_stream_close(MemoryStream *memory);
