#include "codec/row_source.h"

#include "os/parallel.h"

#include <stdatomic.h>

typedef struct Filling {
    const RowSource *source;
    uint32_t first;
    uint8_t *rows;
    atomic_bool failed;
} Filling;

static void fill_range(void *context, size_t begin, size_t end) {
    Filling *filling = context;
    const RowSource *source = filling->source;
    if (!source->fill(source->context, filling->first + (uint32_t)begin, (uint32_t)(end - begin),
                      filling->rows + begin * row_source_row_size(source))) {
        filling->failed = true;
    }
}

bool row_source_fill(const RowSource *source, uint32_t first, uint32_t count, uint8_t *rows,
                     Error *error) {
    Filling filling = {.source = source, .first = first};
    filling.rows = rows;
    parallel_for(count, 8, fill_range, &filling);
    return !filling.failed || FAIL(error, "out of memory");
}
