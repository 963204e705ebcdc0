/*
 * A regular file is never written in place. The reply goes into a draft beside it, which is renamed
 * over it once the reply is whole and on the disk. So a failure, a signal or a crash leaves the old
 * file, which may be the command's own input.
 *
 * Pipes, devices and open descriptors such as /dev/stdout cannot be replaced, and get the bytes as
 * they come.
 */
#include "server/command/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <zlib.h>

enum { LINKS_MAX = 40, ACL_SIZE_MAX = 8 << 10 };

typedef struct {
    char string[PATH_MAX];
} FilePath;

static struct {
    gzFile file;
    int descriptor; /* Belongs to `file`. */
    bool gzipped;
    FilePath target, draft;
    atomic_bool has_draft;
} destination;

static bool fail_with(int reason)
{
    errno = reason;
    return false;
}

static size_t folder_length(const FilePath *path)
{
    const char *slash = strrchr(path->string, '/');
    return slash ? (size_t)(slash + 1 - path->string) : 0;
}

/* Replaces the last part of the path, or all of it if the name is absolute. */
static bool replace_name(FilePath *path, const char *name)
{
    size_t kept = name[0] == '/' ? 0 : folder_length(path), room = sizeof path->string - kept;
    return (size_t)snprintf(path->string + kept, room, "%s", name) < room ||
           fail_with(ENAMETOOLONG);
}

/* A link in /proc stands for an open descriptor, even if it reads like the name of a file. */
static bool is_in_proc(const struct stat *link)
{
    struct stat self;
    return lstat("/proc/self", &self) == 0 && self.st_dev == link->st_dev;
}

/* Unlike realpath(), it follows a link to a file that is not there yet. Then st_mode is 0. */
static bool follow_links(FilePath *path, struct stat *status)
{
    for (int links = 0; links < LINKS_MAX; links++) {
        if (lstat(path->string, status) != 0) {
            status->st_mode = 0;
            return errno == ENOENT;
        }
        if (!S_ISLNK(status->st_mode) || is_in_proc(status))
            return true;
        /* The system may refuse to follow a stranger's link in a shared folder such as /tmp. */
        if (access(path->string, F_OK) != 0 && errno != ENOENT)
            return false;
        FilePath next = {""};
        if (readlink(path->string, next.string, sizeof next.string - 1) < 0 ||
            !replace_name(path, next.string))
            return false;
    }
    return fail_with(ELOOP);
}

/* Our own descriptor is shared, so that the reply lands between the shell's other output. */
static int open_descriptor(const FilePath *link)
{
    int number = (int)strtol(link->string + folder_length(link), NULL, 10);
    struct stat named, ours;
    bool is_ours = stat(link->string, &named) == 0 && fstat(number, &ours) == 0 &&
                   named.st_dev == ours.st_dev && named.st_ino == ours.st_ino;
    return is_ours ? dup(number) : open(link->string, O_WRONLY | O_APPEND);
}

static int create_draft(mode_t mode)
{
    uint64_t number = 0;
    if (getrandom(&number, sizeof number, 0) < 0)
        return -1;
    char name[32];
    snprintf(name, sizeof name, ".grove-%016" PRIx64, number);
    destination.draft = destination.target;
    if (!replace_name(&destination.draft, name))
        return -1;
    destination.has_draft = true; /* First, so that no signal finds a draft that it cannot see. */
    return open(destination.draft.string, O_WRONLY | O_CREAT | O_EXCL, mode);
}

/* The draft starts private, so if a step fails here, nobody gains access by it. */
static void copy_permissions(int draft, const struct stat *old)
{
    static const char acl_name[] = "system.posix_acl_access";
    bool has_group =
        fchown(draft, old->st_uid, old->st_gid) == 0 || fchown(draft, (uid_t)-1, old->st_gid) == 0;
    char acl[ACL_SIZE_MAX];
    ssize_t size = getxattr(destination.target.string, acl_name, acl, sizeof acl);
    fremovexattr(draft, acl_name); /* It may have inherited the folder's. */
    if (size <= 0)
        fchmod(draft, old->st_mode & (S_IRWXU | (has_group ? S_IRWXG : 0) | S_IRWXO));
    else if (has_group)
        fsetxattr(draft, acl_name, acl, (size_t)size, 0);
}

static int open_path(const char *path)
{
    FilePath *target = &destination.target;
    struct stat old;
    if (!replace_name(target, path) || !follow_links(target, &old))
        return -1;
    if (!old.st_mode)
        return create_draft(0666);
    if (S_ISLNK(old.st_mode))
        return open_descriptor(target);
    if (!S_ISREG(old.st_mode))
        return open(target->string, O_WRONLY | O_NOCTTY);
    /* A rename would replace even a read-only file. */
    int draft = access(target->string, W_OK) == 0 ? create_draft(0600) : -1;
    if (draft >= 0)
        copy_permissions(draft, &old);
    return draft;
}

bool destination_open(const char *path, bool gzipped)
{
    destination.gzipped = gzipped;
    destination.descriptor = path ? open_path(path) : dup(STDOUT_FILENO);
    if (destination.descriptor >= 0) /* With T, zlib passes the bytes through as they are. */
        destination.file = gzdopen(destination.descriptor, gzipped ? "w" : "wT");
    return destination.file;
}

/* Plain bytes leave at once, since a reader may be waiting for each line of a stream. */
bool destination_write(Text bytes)
{
    return gzfwrite(bytes.bytes, 1, bytes.length, destination.file) == bytes.length &&
           (destination.gzipped || gzflush(destination.file, Z_SYNC_FLUSH) == Z_OK);
}

static bool close_file(void)
{
    gzFile file = destination.file;
    destination.file = NULL;
    return gzclose(file) == Z_OK;
}

bool destination_commit(void)
{
    if (!destination.has_draft)
        return close_file();
    int draft = dup(destination.descriptor); /* Closing writes the end of the gzip data. */
    if (draft < 0)
        return false;
    bool replaced = close_file() && fsync(draft) == 0 &&
                    rename(destination.draft.string, destination.target.string) == 0;
    destination.has_draft = !replaced;
    close(draft);
    return replaced;
}

void destination_abandon(void)
{
    if (destination.file)
        close_file();
    destination_remove_draft();
}

void destination_remove_draft(void)
{
    if (destination.has_draft)
        unlink(destination.draft.string);
}
