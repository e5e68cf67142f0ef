// mipwalk.exe is a console program, since a terminal would not wait for any other kind.
#include "os/process.h"

#include "os/atomic_file.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

// The console is the shell's, and gets its settings back.
static UINT callers_code_page;
static DWORD callers_mode;
static bool has_terminal, is_unread;

static void prepare_console(void) {
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    has_terminal = GetConsoleMode(errors, &callers_mode) &&
                   SetConsoleMode(errors, callers_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    // Programs in a pipeline would restore each other's setting, so only one that prints sets it.
    if (has_terminal || GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &(DWORD){0})) {
        callers_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
}

static void restore_console(void) {
    if (has_terminal) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), callers_mode);
    }
    if (callers_code_page) {
        SetConsoleOutputCP(callers_code_page);
    }
}

// Ctrl+C, or the closing of the console.
static BOOL WINAPI on_interrupt(G_GNUC_UNUSED DWORD kind) {
    atomic_file_abandon_all();
    restore_console();
    return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

// Every backslash is a path's, and none escapes a quote, which no name can hold. PowerShell 5
// passes a folder that Tab has completed as "my art\", which the C library would run into the next
// word.
static char **read_arguments(void) {
    g_autofree char *line = win32_path_text(GetCommandLineW());
    g_autofree wchar_t *wide_line = win32_text(line);
    int count = 0;
    wchar_t **words = CommandLineToArgvW(wide_line, &count);
    char **arguments = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        arguments[i] = win32_path_text(words[i]);
        // Other callers double that last backslash.
        if (g_str_has_suffix(arguments[i], "//")) {
            arguments[i][strlen(arguments[i]) - 1] = '\0';
        }
    }
    LocalFree(words);
    return arguments;
}

char **process_prepare(G_GNUC_UNUSED char **arguments) {
    // A scheduled task may have no streams at all, and must not fail for that.
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        if (_fileno(streams[i]) < 0) {
            (void)freopen("NUL", "wb", streams[i]);
        }
    }
    // The same bytes as on Linux. A console starts a new line at \n too.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // A message then goes out in one piece, as it is flushed, and no character is cut in two.
    setvbuf(stderr, NULL, _IOFBF, 4096);
    // An empty drive is an error like any other, and no question in a box.
    SetErrorMode(SEM_FAILCRITICALERRORS);
    // The current folder is the user's, and no place to look for a DLL.
    SetDllDirectoryW(L"");
    prepare_console();
    atexit(restore_console);
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return read_arguments();
}

static bool is_redirected(DWORD stream) {
    const DWORD type = GetFileType(GetStdHandle(stream));
    return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

// "Open with" starts a program in the system's folder, where no screenshot could be saved.
static void leave_system_folder(void) {
    wchar_t system[MAX_PATH] = L"", current[MAX_PATH] = L"";
    GetSystemDirectoryW(system, MAX_PATH);
    GetCurrentDirectoryW(MAX_PATH, current);
    const char *pictures = g_get_user_special_dir(G_USER_DIRECTORY_PICTURES);
    if (pictures && _wcsicmp(system, current) == 0) {
        g_autofree wchar_t *folder = win32_text(pictures);
        SetCurrentDirectoryW(folder);
    }
}

void process_leave_own_console(void) {
    DWORD users[2];
    if (is_redirected(STD_ERROR_HANDLE) || GetConsoleProcessList(users, 2) > 1) {
        return;
    }
    is_unread = true;
    has_terminal = false;
    // Or else what is printed would go to whatever next gets the console's handles.
    (void)freopen("NUL", "wb", stderr);
    if (!is_redirected(STD_OUTPUT_HANDLE)) {
        (void)freopen("NUL", "wb", stdout);
    }
    FreeConsole();
    leave_system_folder();
}

void process_show_unread_error(const char *text) {
    if (is_unread) {
        g_autofree wchar_t *message = win32_text(text);
        MessageBoxW(NULL, message, L"mipwalk", MB_ICONERROR | MB_SETFOREGROUND);
    }
}

void process_end_if_unread(void) {
    enum { STATUS_OF_BROKEN_PIPE = 141 }; // as a POSIX shell gives it
    if (GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE) {
        exit(STATUS_OF_BROKEN_PIPE);
    }
}

bool process_errors_go_to_terminal(void) {
    return has_terminal;
}
