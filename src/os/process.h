// The process's arguments, its signals and its standard streams.
#pragma once

#include <stdbool.h>

// Call it first, with what main was given. It returns the arguments to use, in UTF-8 and with
// slashes on Windows too. Afterwards no file or socket can take the place of a closed standard
// stream, a write that cannot be done fails instead of ending the process, and a signal that does
// end the process leaves no temporary files.
char **process_prepare(char **arguments);

// Call it before opening the window. If Windows made a console only for this process, as it does
// for a double click, that goes away.
void process_leave_own_console(void);
// Shows the text in a message box, if that has left nobody to read standard error.
void process_show_unread_error(const char *text);

// Ends the process in silence, as a pipeline expects, if the reader of standard output has gone.
void process_end_if_unread(void);

// One that obeys escape sequences.
bool process_errors_go_to_terminal(void);
