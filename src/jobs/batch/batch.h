// What `mipwalk convert --to` does: many files, on the queue.
#pragma once

#include "jobs/batch/order.h"
#include "jobs/conversion.h"

typedef struct BatchTotals {
    uint32_t converted, current, failed; // `current` ones were up to date
    // Of all but the failed.
    uint64_t file_bytes_before, file_bytes_after;
    Conversion sums;
} BatchTotals;

// Goes on past a file that fails. False if the order itself is wrong: then nothing was written.
bool batch_run(const BatchOrder *order, BatchTotals *totals, Error *error);
