// Plays a file system that refuses things. Each is asked for by a variable of the environment:
//   FS_NO_RENAME_FLAGS  renameat2 with flags fails, as on NFS
//   FS_NO_LINKS         link fails, as on many FUSE mounts
//   FS_BUSY=NAME        no file can be renamed to a path that ends in NAME
//   FS_RACE=NAME        another program makes that file just before the first try to link to it
#include <errno.h>
#include <fcntl.h>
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
    return getenv("FS_NO_LINKS") ? refuse(EPERM) : linkat(AT_FDCWD, from, AT_FDCWD, to, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
