// Plays a file system that refuses things. Each is asked for by a variable of the environment:
//   FS_NO_RENAME_FLAGS  renameat2 with flags fails, as on NFS
//   FS_NO_LINKS         link fails, as on many FUSE mounts
//   FS_BUSY=NAME        no file can be renamed to a path that ends in NAME
//   FS_RACE=NAME        another program makes that file just before the first try to link to it
//   FS_SIGNAL_ON_CREATE=N   SIGTERM comes just after the Nth temporary file is made
//   FS_SIGNAL_ON_LINK=N     or just after the Nth link
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuse(int cause) {
    errno = cause;
    return -1;
}

static bool is_named_by(const char *variable, const char *path) {
    const char *name = getenv(variable);
    return name && strlen(path) >= strlen(name) &&
           strcmp(path + strlen(path) - strlen(name), name) == 0;
}

// The pause is that of a slow disk.
static void signal_at(const char *variable, long count) {
    const char *chosen = getenv(variable);
    if (chosen && strtol(chosen, NULL, 10) == count) {
        kill(getpid(), SIGTERM);
        usleep(200000);
    }
}

int g_mkstemp_full(char *name, int flags, int mode);
int g_mkstemp_full(char *name, int flags, int mode) {
    static long count;
    int (*real)(char *, int, int) = NULL;
    void *address = dlsym(RTLD_NEXT, "g_mkstemp_full");
    memcpy(&real, &address, sizeof real);
    const int descriptor = real(name, flags, mode);
    signal_at("FS_SIGNAL_ON_CREATE", ++count);
    return descriptor;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags) {
    if (flags && getenv("FS_NO_RENAME_FLAGS")) {
        return refuse(EINVAL);
    }
    return is_named_by("FS_BUSY", to)
               ? refuse(EBUSY)
               : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int link(const char *from, const char *to) {
    FILE *other = is_named_by("FS_RACE", to) ? fopen(to, "wx") : NULL;
    if (other) {
        fputs("theirs", other);
        fclose(other);
    }
    if (getenv("FS_NO_LINKS")) {
        return refuse(EPERM);
    }
    static long count;
    const int failed = linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
    signal_at("FS_SIGNAL_ON_LINK", ++count);
    return failed;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
