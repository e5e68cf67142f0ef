// Structural similarity, as Wang, Bovik, Sheikh and Simoncelli defined it in 2004.
#pragma once

#include "difference/pair.h"

// 1 for equal images. The mean over the channels, and over every place where the 11 x 11 Gaussian
// window fits. Along a side that is too short for it, the edges repeat.
double ssim_of(const ImagePair *pair);
