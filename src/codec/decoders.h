// What the decoders of image files share.
#pragma once

#include "codec/reader.h"
#include "image/image.h"

// `image` starts zeroed, and the caller clears it after a failure. Unless the decoder says that the
// file states its colour space, the caller takes the pixels as colour.
typedef bool Decoder(Reader *file, Image *image, Error *error);
// The same, for a kind that can leave the levels over an allowance undecoded.
typedef bool SmallDecoder(Reader *file, Allowance allowance, Image *image, Error *error);

// Sets the format of an image whose channels are grey, grey and alpha, RGB or RGBA.
void describe_channels(Image *image, Component component, uint32_t channels);

// Records that the file says what its pixels mean.
void state_usage(Image *image, Usage usage);

// Adds to the origin's warning.
void add_warning(Image *image, const char *format, ...) G_GNUC_PRINTF(2, 3);
// For a file that stops after its last pixel.
void warn_of_missing_end(Image *image);

// Makes an image opaque if its alpha is 0 throughout. For formats whose fourth channel is as often
// padding as alpha.
void ignore_blank_alpha(Image *image);

// Undoes a multiplication by alpha that was done on the stored values, as paint programs do it.
bool straighten_alpha(Image *image, Error *error);
