#include "jobs/measurement.h"

void measurement_clear(Measurement *measurement) {
    image_clear(&measurement->reference);
    for (uint32_t i = 0; i < measurement->count; i++) {
        image_clear(&measurement->scores[i].still);
    }
}
