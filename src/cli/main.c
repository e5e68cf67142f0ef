#include "cli/command.h"
#include "os/process.h"

// Each is defined in the file of its name.
extern const Command command_view, command_info, command_convert, command_pack, command_diff,
    command_check, command_measure, command_bake, command_doctor;

int main(G_GNUC_UNUSED int argc, char **argv) {
    static const Command *const commands[] = {
        &command_view,  &command_info,    &command_convert, &command_pack,   &command_diff,
        &command_check, &command_measure, &command_bake,    &command_doctor, NULL};
    char **arguments = process_prepare(argv);
    terminal_exit(command_run(commands, (int)g_strv_length(arguments), arguments));
}
