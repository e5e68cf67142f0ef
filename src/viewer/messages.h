// What the window tells the user. Warnings, and errors that the window survives, also go on to the
// terminal, but only once, however often loading or drawing runs into them again.
#pragma once

#include "ui/hud.h"

typedef struct Messages {
    Listener listener; // queues warnings, from any thread
    Hud *hud;
    const Listener *terminal;
    void (*complain)(const char *text); // to the terminal
    GAsyncQueue *warnings;
    GHashTable *told; // the texts that the terminal has had
} Messages;

void messages_start(Messages *messages, const ViewPlan *plan, Hud *hud);
void messages_clear(Messages *messages);

// Shows for as long as it takes to read, and only in the window.
void messages_notice(Messages *messages, const char *format, ...) G_GNUC_PRINTF(2, 3);
// Once a turn of the loop.
void messages_show_warnings(Messages *messages);

// An error stays on the screen until the next load, or a click on it.
void messages_complain(Messages *messages, const char *text);
void messages_complain_of_all(Messages *messages, const GPtrArray *texts);
// The error of something that the user asked for, which ends any notice that it went well.
void messages_refuse(Messages *messages, const Error *error);
// For when their causes may have changed, so that the same words would be news again.
void messages_forget_complaints(Messages *messages);
