#!/bin/sh
# Usage: embed.sh FILE...
# Prints the C source of the table that server/runtime/assets.h declares.
set -eu

content_type() {
    case $1 in
    *.html) echo 'text/html; charset=utf-8' ;;
    *.js) echo 'text/javascript; charset=utf-8' ;;
    *.css) echo 'text/css; charset=utf-8' ;;
    *.svg) echo 'image/svg+xml' ;;
    *.yaml) echo 'application/yaml' ;;
    *) echo 'text/plain; charset=utf-8' ;;
    esac
}

# Prints the initializer of a Text that holds what the command prints.
text_from() {
    echo '{""'
    "$@" | od -An -v -to1 | sed 's/ /\\/g; s/.*/"&"/'
    echo ", $("$@" | wc -c)},"
}

gzipped() { gzip -9nc <"$1"; }

gzip -c </dev/null >/dev/null # A pipe would hide that it is missing.
echo '#include "server/runtime/assets.h"'
echo 'const Asset assets[] = {'
for file; do
    echo "{\"${file##*/}\", \"$(content_type "$file")\","
    text_from cat "$file"
    text_from gzipped "$file"
    echo '},'
done
echo '{0}};'
