// The process's signals and its standard streams.
#pragma once

#include <stdbool.h>

// Call it first. Afterwards no file or socket can take the place of a closed standard stream, a
// write that cannot be done fails instead of ending the process, and a signal that does end the
// process leaves no temporary files.
void process_prepare(void);

// Ends the process in silence, as a pipeline expects, if the reader of standard output has gone.
void process_end_if_unread(void);

bool process_errors_go_to_terminal(void);
