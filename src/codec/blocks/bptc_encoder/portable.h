#pragma once

#include "codec/blocks/bptc_encoder/path.h"

const BptcPath *bptc_portable_path(void);
