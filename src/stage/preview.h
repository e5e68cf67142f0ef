// A stage to look at while a folder of pictures is still loading.
#pragma once

#include "stage/stage.h"

// `unfinished` has its scenes and assets, some of which other threads are still decoding. In the
// result, a picture that has not come is plain grey. NULL until one has, and everything else too.
Stage *stage_preview(const Stage *unfinished, Programs *programs);
