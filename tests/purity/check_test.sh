#!/bin/sh
# Shows that the purity check passes pure code and names each kind of impurity, however compiled.
set -eu
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cat >"$work/pure.c" <<'END'
#include <stdio.h>
static const char *const names[] = {"a", "b", "c"};
const int table[] = {1, 2, 3};
int pure(char *out, unsigned i, __int128 wide)
{
    char text[16];
    return snprintf(text, i, "%s%d", names[i], table[wide / i]) + (*out = text[i]);
}
END
cat >"$work/impure.c" <<'END'
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int shared = 1, tentative;
_Thread_local int own;
int *const hidden = (int[]){1};
void *impure(pthread_t *thread, void *(*run)(void *))
{
    static int calls;
    printf("%d %ld", ++calls, (long)time(NULL));
    pthread_create(thread, NULL, run, NULL);
    return malloc(1);
}
END

check() {
    # shellcheck disable=SC2086 # The command is a list of words.
    $1 -c -o "$work/$2.o" "$work/$2.c" && ar rcs "$work/$2.a" "$work/$2.o" &&
        "$here/check.sh" "$work/$2.a" 2>"$work/report"
}

fail() {
    echo "$1" >&2
    cat "$work/report" >&2
    exit 1
}

hardened='-O2 -D_FORTIFY_SOURCE=2 -fstack-protector-all -fPIC -fdata-sections -fcommon'
for compiler in gcc clang; do
    for flags in -O0 "$hardened" '-O1 -fsanitize=address,undefined' '-O1 -fsanitize=thread' \
        '-O2 --coverage'; do
        check "$compiler $flags" pure || fail "$compiler $flags: pure code was refused"
        check "$compiler $flags" impure && fail "$compiler $flags: impure code passed"
        for name in printf time pthread_create malloc shared tentative own calls literal; do
            grep -Eq "(uses|global) [^ ]*$name" "$work/report" ||
                fail "$compiler $flags: $name was missed"
        done
    done
done
echo "The purity check tells pure code from impure."
